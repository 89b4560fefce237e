#include "cell3d/raster/shapes.hpp"

#include "cell3d/raster/mesh.hpp"
#include "raster/line.hpp"

namespace cell3d {

void draw_point(Canvas& canvas, const Camera& camera, const Vec3& point, const Sample& sample) {
  if (camera.faces(point)) draw_dot(canvas, camera.project(point), sample);
}

void draw_segment(Canvas& canvas, const Camera& camera, const Vec3& from, const Vec3& to, Rgb color,
                  bool is_insistent) {
  if (const auto ends = camera.clip(from, to)) {
    draw_line(
        canvas, camera.project(ends->first), camera.project(ends->second),
        [color](double) { return color; }, 0.5F, is_insistent);
  }
}

void draw_polygon(Canvas& canvas, const Camera& camera, std::span<const Vec3> corners,
                  const Sample& sample) {
  Mesh fan{.positions = {corners.begin(), corners.end()}};
  for (unsigned i = 2; i < corners.size(); ++i) fan.triangles.emplace_back(0, i - 1, i);
  thread_local MeshRaster raster;
  raster.draw(canvas, camera, fan);
  raster.shade(canvas, [&sample](const MeshRaster::Hit&) { return sample; });
}

}  // namespace cell3d
