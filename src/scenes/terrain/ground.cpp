#include "scenes/terrain/ground.hpp"

namespace cell3d {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double globe_relief = 0.07;  // the span of heights, in radii
constexpr double stray_reach = 3;      // in spans, beyond the other heights

}  // namespace

Ground::Ground(const Heightmap& map, const Relief& relief, double z_scale, bool is_globe)
    : is_globe_(is_globe),
      centre_((map.columns - 1) / 2.0, (map.row_count() - 1) / 2.0),
      level_((relief.low + relief.high) / 2),
      lowest_(relief.low - stray_reach * (relief.high - relief.low)),
      highest_(relief.high + stray_reach * (relief.high - relief.low)) {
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
}

// The middle of the map faces the viewer, with its first row at the north pole.
Ground::Footing Ground::on_globe(double column, double row) const {
  const double longitude = (column - centre_.x) * spacing_.x;
  const double latitude = (centre_.y - row) * spacing_.y;
  const Vec3 outward(std::sin(longitude), 0, -std::cos(longitude));
  const double cosine = std::cos(latitude);
  const double sine = std::sin(latitude);
  const Vec3 up = outward * cosine + Vec3(0, sine, 0);
  return {up, up, {-outward.z, 0, outward.x}, outward * sine - Vec3(0, cosine, 0),
          std::clamp(10 * cosine, 0.0, 1.0)};
}

}  // namespace cell3d
