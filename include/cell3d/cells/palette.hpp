#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cell3d/cells/style.hpp"

namespace cell3d {

/// Which of `steps` equal parts of [0, 1] holds `value`; values outside take the nearest part.
inline int step_of(double value, int steps) {
  return static_cast<int>(std::min(std::max(0.0, value * steps), steps - 1.0));
}

/// `value` rounded to one of `steps` + 1 levels from 0 to 1.
inline double stepped(double value, int steps) {
  const int nearest = (step_of(value, 2 * steps) + 1) / 2;
  return nearest * (1.0 / steps);
}

/// A gradient cut into a few shades. The fewer colours a frame has, the fewer bytes it takes, so
/// scenes also light and fade their colours here, in no more steps than the style can show.
class Palette {
 public:
  /// How values are laid along it.
  enum class Kind {
    free,
    linear,
    centred,       ///< Linear, with 0 in the middle.
    sea_and_land,  ///< The lower half is for 0 and below.
  };

  /// Throws std::invalid_argument unless `name` is one of `names()`, or two or more colours such
  /// as `#102030,#ffeeaa`.
  Palette(std::string_view name, const Style& style);

  static std::vector<std::string> names();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The shade for a tone from 0 to 1.
  [[nodiscard]] Rgb at(double tone) const { return shades_[step_of(tone, size())]; }
  [[nodiscard]] int size() const { return static_cast<int>(shades_.size()); }
  [[nodiscard]] std::span<const Rgb> shades() const { return shades_; }
  [[nodiscard]] Kind kind() const { return kind_; }
  /// Whether equal steps of tone look equal, so that it should be read as a linear scale.
  [[nodiscard]] bool is_uniform() const { return kind_ == Kind::linear || kind_ == Kind::centred; }
  [[nodiscard]] const Background& background() const { return background_; }
  [[nodiscard]] bool on_dark() const { return !background_.is_light(); }

  /// `color` under a light from 0 to 1. A smooth surface shows steps sooner than a `rough` one.
  [[nodiscard]] Rgb lit(Rgb color, double light, bool rough = false) const {
    return dimmed(color, level(light, rough ? rough_ : smooth_));
  }
  /// `color` at a strength from 0 to 1, fading into the background.
  [[nodiscard]] Rgb faded(Rgb color, double strength) const {
    return mix(background_.color, color, level(strength, fades_) / 256.0);
  }

 private:
  static unsigned level(double value, const std::vector<unsigned>& levels) {
    return levels[step_of(value, static_cast<int>(levels.size()))];
  }

  std::string name_;
  std::vector<Rgb> shades_;
  Kind kind_ = Kind::free;
  Background background_;
  std::vector<unsigned> smooth_, rough_, fades_;  // the levels of light, in 256ths
};

}  // namespace cell3d
