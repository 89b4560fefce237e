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

Rgb shade_of(double height, const Palette& palette, const Relief& relief) {
  if (palette.is_uniform()) return palette.at(share_of(height, relief.low, relief.high));
  if (!palette.diverges()) return palette.at(tone_of(height, relief.low, relief.high, relief));
  if (height < relief.sea_level)
    return palette.at(0.499 * tone_of(height, relief.low, relief.sea_level, relief));
  return palette.at(0.5 + 0.5 * tone_of(height, relief.sea_level, relief.high, relief));
}

}  // namespace

Tint::Tint(const Palette& palette, const Relief& relief, bool own_colors)
    : own_colors_(own_colors), first_(relief.low) {
  const double step = (relief.high - relief.low) / (last_step - 1);
  if (step > 0) {
    // A step starts exactly at 0, so that the coast is in its place.
    if (palette.diverges() && relief.sea_level > relief.low && relief.sea_level < relief.high) {
      first_ = relief.sea_level + std::floor((relief.low - relief.sea_level) / step) * step;
    }
    steps_per_height_ = (1 + 1e-12) / step;
  }
  for (int i = 0; i <= last_step; ++i) {
    table_.push_back(shade_of(first_ + (i + 0.5) * step, palette, relief));
  }
}

}  // namespace cell3d
