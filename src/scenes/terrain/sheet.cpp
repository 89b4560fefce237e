#include "scenes/terrain/sheet.hpp"

#include "raster/line.hpp"

namespace cell3d {

void Sheet::draw_needle(Canvas& canvas, const Ground::Footing& footing, double low, double high,
                        Rgb color) const {
  ScreenPoint foot = camera.project(ground.place(footing, low));
  ScreenPoint tip = camera.project(ground.place(footing, high));
  foot.depth -= 2 * margin();
  tip.depth -= 2 * margin();
  const auto shader = [color](double) { return color; };
  draw_line(canvas, foot, tip, shader, Sample::insistent);
  draw_line(canvas, tip, tip, shader,
            Sample::insistent);  // seen end-on, the line may have had the depth of its foot
}

}  // namespace cell3d
