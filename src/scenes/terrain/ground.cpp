#include "scenes/terrain/ground.hpp"

#include <numbers>

namespace cell3d {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double globe_relief = 0.07;    // the span of heights, in radii
constexpr double most_globe_span = 1.8;  // no pit may pass the centre
constexpr double most_span = 30;         // a taller map would be too thin to see

}  // namespace

Ground::Ground(const Heightmap& map, const Relief& relief, double z_scale,
               std::optional<double> exaggeration, bool is_globe)
    : is_globe_(is_globe),
      centre_((map.columns - 1) / 2.0, (map.row_count() - 1) / 2.0),
      level_((relief.low + relief.high) / 2),
      reach_((relief.high - relief.low) / 2) {
  double span = 0;
  if (is_globe) {
    spacing_ = {2 * pi / map.columns, pi / std::max(map.row_count() - 1, 1)};
    span = globe_relief * z_scale;
  } else {
    const Vec2 half = centre_ * Vec2(1, map.row_spacing);
    spacing_ = Vec2(1, map.row_spacing) / std::max(glm::length(half), 0.5);
    span = z_scale * relief.tallness * 2 * std::max(half.x, half.y) * spacing_.x;
  }
  if (relief.high > relief.low) height_scale_ = span / (relief.high - relief.low);
  if (exaggeration)
    height_scale_ = z_scale * *exaggeration * map.unit * spacing_.x / map.column_step;
  const double most =
      (is_globe ? most_globe_span : most_span) / std::max(relief.high - relief.low, 1e-30);
  height_scale_ = std::clamp(height_scale_, -most, most);
  const Footing equator = footing(0, centre_.y);
  radii_ = std::minmax(
      {glm::length(place(equator, relief.low)), glm::length(place(equator, relief.high))});
}

}  // namespace cell3d
