#include "cell3d/raster/shapes.hpp"

#include "cell3d/raster/line.hpp"
#include "cell3d/raster/triangle.hpp"

namespace cell3d {

void draw_point(Canvas& canvas, const Camera& camera, const Vec3& point, const Sample& sample) {
  if (!camera.faces(point)) return;
  const ScreenPoint seen = camera.project(point);
  if (!canvas.contains(seen.x, seen.y)) return;
  const int pen = canvas.viewport().pen;
  draw_dot(canvas, static_cast<int>(seen.x) / pen, static_cast<int>(seen.y) / pen, seen.depth,
           sample);
}

void draw_segment(Canvas& canvas, const Camera& camera, const Vec3& from, const Vec3& to,
                  Rgb color) {
  if (const auto ends = camera.clip(from, to)) {
    draw_line(canvas, camera.project(ends->first), camera.project(ends->second),
              [color](double) { return color; });
  }
}

void draw_polygon(Canvas& canvas, const Camera& camera, std::span<const Vec3> corners,
                  const Sample& sample) {
  const std::vector<Vec3> fan = camera.clip(corners);
  for (std::size_t i = 2; i < fan.size(); ++i) {
    draw_triangle(canvas, camera.project(fan[0]), camera.project(fan[i - 1]),
                  camera.project(fan[i]), [&sample](const Vec3&) { return sample; });
  }
}

}  // namespace cell3d
