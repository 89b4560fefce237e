#pragma once

#include "cell3d/cells/palette.hpp"
#include "cell3d/heightmap/relief.hpp"

namespace cell3d {

/// The colour of the ground: a point's own, or else the palette's for its height.
class Tint {
 public:
  Tint(const Palette& palette, const Relief& relief, bool own_colors);

  [[nodiscard]] Rgb by_height(double height) const {
    const double steps = std::min(std::max(0.0, (height - first_) * steps_per_height_), last_step);
    return table_[static_cast<int>(steps)];
  }

  /// From 0 at the lowest height to 1 at the highest; a half on a level map.
  [[nodiscard]] float share(double height) const {
    return steps_per_height_ == 0
               ? 0.5F
               : static_cast<float>((height - first_) * steps_per_height_ / last_step);
  }
  [[nodiscard]] bool uses_own() const { return own_colors_; }
  [[nodiscard]] bool has_own(Rgb color) const { return own_colors_ && color != no_color; }
  [[nodiscard]] Rgb of(double height, Rgb own) const {
    return has_own(own) ? own : by_height(height);
  }

 private:
  static constexpr double last_step = 1024;

  bool own_colors_;
  double first_;
  double steps_per_height_ = 0;
  std::vector<Rgb> table_;  // for even steps of height
};

}  // namespace cell3d
