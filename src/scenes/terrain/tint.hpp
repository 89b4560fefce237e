#pragma once

#include "cell3d/cells/palette.hpp"
#include "cell3d/heightmap/relief.hpp"

namespace cell3d {

/// The colour of the ground: a point's own, or else the palette's for its height.
class Tint {
 public:
  /// With `own_colors`, the palette is faded, so that the points with colours stand out.
  Tint(const Palette& palette, const Relief& relief, bool own_colors) : own_colors_(own_colors) {
    for (const Rgb shade : palette.shades()) {
      const int grey = luma(shade);
      const Rgb faded = mix(mix(shade, rgb(grey, grey, grey), 0.6), palette.paper(), 0.3);
      shades_.push_back(own_colors ? faded : shade);
    }
    if (palette.diverges()) {  // sea level is the middle, however deep the sea
      below_ = relief.low < 0 ? 0.5 / -relief.low : 0;
      above_ = relief.high > 0 ? 0.5 / relief.high : 0;
    } else {
      middle_ = (relief.low + relief.high) / 2;
      below_ = above_ = relief.high > relief.low ? 1 / (relief.high - relief.low) : 0;
    }
  }

  [[nodiscard]] Rgb by_height(double height) const {
    const double tone = 0.5 + (height - middle_) * (height < middle_ ? below_ : above_);
    // The least depth must be sea, even where rounding puts its tone in the middle.
    const int count = static_cast<int>(shades_.size());
    const int shade = step_of(tone, count);
    return shades_[height < middle_ ? std::min(shade, (count - 1) / 2) : shade];
  }

  [[nodiscard]] bool has_own(Rgb color) const { return own_colors_ && color != no_color; }
  [[nodiscard]] Rgb of(double height, Rgb own) const { return has_own(own) ? own : by_height(height); }

 private:
  bool own_colors_;
  std::vector<Rgb> shades_;
  double middle_ = 0;
  double below_ = 0, above_ = 0;  // tone for each unit of height
};

}  // namespace cell3d
