#pragma once

#include "cell3d/cells/palette.hpp"
#include "heightmap/survey.hpp"

namespace cell3d {

/// The colour of the ground: a point's own, or else the palette's for its height.
class Tint {
 public:
  Tint(const Palette& palette, const Relief& relief, bool own_colors);

  [[nodiscard]] Rgb by_height(double height) const {
    return table_[step_of(0.5 + (height - middle_) * per_height_, steps) +
                  (height > sea_level_ ? steps : 0)];
  }
  /// From 0 at the lowest height to 1 at the highest; a half on a level map.
  [[nodiscard]] float share(double height) const {
    return static_cast<float>(std::clamp(0.5 + (height - middle_) * per_height_, 0.0, 1.0));
  }

  [[nodiscard]] bool uses_own() const { return own_colors_; }
  [[nodiscard]] bool has_own(Rgb color) const { return own_colors_ && color != no_color; }
  [[nodiscard]] Rgb of(double height, Rgb own) const {
    return has_own(own) ? own : by_height(height);
  }

 private:
  static constexpr int steps = 1021;  // a prime, so that round shares do not fall on a border

  bool own_colors_;
  double sea_level_;
  double middle_;
  double per_height_;
  std::vector<Rgb> table_;  // for even steps of height as sea, and then as land
};

}  // namespace cell3d
