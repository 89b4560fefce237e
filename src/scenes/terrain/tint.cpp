#include "scenes/terrain/tint.hpp"

namespace cell3d {
namespace {

double share_of(double height, double low, double high) {
  return high > low ? std::clamp((height - low) / (high - low), 0.0, 1.0) : 0.5;
}

// Half by height and half by rank, so that the heights that most points have get more colours.
double tone_of(double height, double low, double high, const Relief& relief) {
  return (share_of(height, low, high) +
          share_of(relief.rank(height), relief.rank(low), relief.rank(high))) /
         2;
}

Rgb shade_of(double height, bool is_land, const Palette& palette, const Relief& relief) {
  if (palette.kind() == Palette::Kind::centred) {
    const double reach = std::max(relief.sea_level - relief.low, relief.high - relief.sea_level);
    return palette.at(share_of(height, relief.sea_level - reach, relief.sea_level + reach));
  }
  if (palette.is_uniform()) return palette.at(share_of(height, relief.low, relief.high));
  if (palette.kind() == Palette::Kind::free)
    return palette.at(tone_of(height, relief.low, relief.high, relief));
  const double shore = std::clamp(relief.sea_level, relief.low, relief.high);
  if (is_land) return palette.at(0.501 + 0.499 * tone_of(height, shore, relief.high, relief));
  // A few points just below 0 do not make a deep sea.
  const double floor = std::min(relief.low, shore - (relief.high - relief.low) / 20);
  return palette.at(0.499 * tone_of(height, floor, shore, relief));
}

}  // namespace

Tint::Tint(const Palette& palette, const Relief& relief, bool own_colors)
    : own_colors_(own_colors),
      sea_level_(relief.sea_level),
      middle_((relief.low + relief.high) / 2),
      per_height_(relief.high > relief.low ? 1 / (relief.high - relief.low) : 0) {
  for (int i = 0; i < 2 * steps; ++i) {
    const double height = std::lerp(relief.low, relief.high, (i % steps + 0.5) / steps);
    table_.push_back(shade_of(height, i >= steps, palette, relief));
  }
}

}  // namespace cell3d
