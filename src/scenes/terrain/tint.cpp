#include "scenes/terrain/tint.hpp"

namespace cell3d {
namespace {

double share_of(double height, double low, double high) {
  return high > low ? std::clamp((height - low) / (high - low), 0.0, 1.0) : 0.5;
}

// Most of the palette goes to the heights that most points have, and some is kept for the rest.
double tone_of(double height, double low, double high, const Relief& relief) {
  const double bulk_low = std::max(relief.bulk_low, low);
  const double bulk_high = std::min(relief.bulk_high, high);
  const double overall = share_of(height, low, high);
  return bulk_high > bulk_low ? 0.4 * overall + 0.6 * share_of(height, bulk_low, bulk_high)
                              : overall;
}

Rgb shade_of(double height, const Palette& palette, const Relief& relief) {
  if (!palette.diverges()) return palette.at(tone_of(height, relief.low, relief.high, relief));
  if (height < 0) return palette.at(0.499 * tone_of(height, relief.low, 0, relief));
  return palette.at(0.5 + 0.5 * tone_of(height, 0, relief.high, relief));
}

}  // namespace

Tint::Tint(const Palette& palette, const Relief& relief, bool own_colors)
    : own_colors_(own_colors), first_(relief.low) {
  const double step = (relief.high - relief.low) / (last_step - 1);
  if (step > 0) {
    // A step starts exactly at 0, so that the coast is in its place.
    first_ = std::floor(relief.low / step) * step;
    steps_per_height_ = (1 + 1e-12) / step;
  }
  for (int i = 0; i <= last_step; ++i) {
    const Rgb shade = shade_of(first_ + (i + 0.5) * step, palette, relief);
    const int grey = luma(shade);
    table_.push_back(own_colors ? mix(shade, rgb(grey, grey, grey), 0.55) : shade);
  }
}

}  // namespace cell3d
