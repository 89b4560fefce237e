#include "cell3d/raster/triangle.hpp"

namespace cell3d {

void draw_occluder(Canvas& canvas, const ScreenPoint& a, const ScreenPoint& b, const ScreenPoint& c,
                   double margin) {
  if (canvas.excludes(a, b, c)) return;
  const Vec3 normal = glm::cross(Vec3(b.x - a.x, b.y - a.y, b.depth - a.depth),
                                 Vec3(c.x - a.x, c.y - a.y, c.depth - a.depth));
  if (normal.z == 0) return;
  const Vec2 slope = Vec2(normal) / -normal.z;
  const double at_a = a.depth + std::abs(slope.x) + std::abs(slope.y) + margin;
  // A triangle seen edge-on has a huge slope, but none of its own edges is behind its far corner.
  const double limit = std::max({a.depth, b.depth, c.depth}) + margin;
  scan_triangle(canvas.viewport(), a, b, c, [&](int y, int left, int right) {
    float* depths = canvas.depths(y);
    const double at_column_0 = at_a + slope.y * (y + 0.5 - a.y) + slope.x * (0.5 - a.x);
    for (int x = left; x < right; ++x) {
      depths[x] =
          std::min(depths[x], static_cast<float>(std::min(at_column_0 + slope.x * x, limit)));
    }
  });
}

}  // namespace cell3d
