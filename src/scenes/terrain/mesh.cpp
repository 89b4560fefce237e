#include "scenes/terrain/mesh.hpp"

#include "cell3d/raster/line.hpp"

namespace cell3d {

void Mesh::draw_needles(Canvas& canvas, const Ground::Footing& footing,
                        const Lattice::Vertex& vertex, Rgb color, double margin) const {
  ScreenPoint low = camera.project(ground.place(footing, vertex.low));
  ScreenPoint high = camera.project(ground.place(footing, vertex.high));
  low.depth -= margin;
  high.depth -= margin;
  const auto shader = [color](double) { return color; };
  draw_line(canvas, low, high, shader);
  draw_line(canvas, high, high,
            shader);  // seen end-on, the line may have had the depth of its foot
}

}  // namespace cell3d
