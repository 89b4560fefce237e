#include "scenes/terrain/ground.hpp"

#include <numbers>

namespace cell3d {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double globe_relief = 0.07;  // the span of heights, in radii

}  // namespace

Ground::Ground(const Heightmap& map, const Relief& relief, double z_scale, bool is_globe)
    : is_globe_(is_globe),
      centre_((map.columns - 1) / 2.0, (map.row_count() - 1) / 2.0),
      level_((relief.low + relief.high) / 2) {
  double span = 0;
  if (is_globe) {
    spacing_ = {2 * pi / map.columns, pi / std::max(map.row_count() - 1, 1)};
    span = std::clamp(globe_relief * z_scale, -1.8, 1.8);  // no pit may pass the centre
  } else {
    const Vec2 half = centre_ * Vec2(1, map.row_spacing);
    spacing_ = Vec2(1, map.row_spacing) / std::max(glm::length(half), 0.5);
    span = z_scale * relief.tallness * 2 * std::max(half.x, half.y) * spacing_.x;
  }
  if (relief.high > relief.low) height_scale_ = span / (relief.high - relief.low);
  const Footing equator = footing(0, centre_.y);
  radii_ = std::minmax(
      {glm::length(place(equator, relief.low)), glm::length(place(equator, relief.high))});
}

}  // namespace cell3d
