#include "scenes/terrain/ground.hpp"

#include <numbers>

namespace cell3d {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double globe_relief = 0.07;  // the span of heights, in radii

}  // namespace

Ground::Ground(const Heightmap& map, const Relief& relief, double z_scale,
               std::optional<double> exaggeration, bool is_globe)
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
  if (exaggeration) {
    const double most = (is_globe ? 1.8 : 1e6) / std::max(relief.high - relief.low, 1e-30);
    height_scale_ =
        std::clamp(z_scale * *exaggeration * map.unit * spacing_.x / map.column_step, -most, most);
  }
  // On a scale that is not the map's own, heights may lie anywhere.
  if (map.height_of(map.statistics.min) < relief.low ||
      map.height_of(map.statistics.max) > relief.high) {
    reach_ = is_globe ? 0.9 : std::max(2.0, std::abs(height_scale_) * (relief.high - relief.low));
  }
  const Footing equator = footing(0, centre_.y);
  radii_ = std::minmax(
      {glm::length(place(equator, relief.low)), glm::length(place(equator, relief.high))});
}

}  // namespace cell3d
