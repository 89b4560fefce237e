#pragma once

#include <cstdint>

#include "cell3d/raster/rgb.hpp"

namespace cell3d {

enum class ColorDepth { none, ansi16, ansi256, truecolor };
enum class Background { dark, light };

constexpr Rgb paper_color(Background background) {
  return background == Background::dark ? black : white;
}

/// A colour as a terminal names it. The default one is the terminal's own.
class Color {
 public:
  constexpr Color() = default;
  /// `value` is an index for the two ANSI depths, and an Rgb for truecolor.
  constexpr Color(ColorDepth depth, std::uint32_t value)
      : bits_(static_cast<std::uint32_t>(depth) << 24 | value) {}

  [[nodiscard]] constexpr ColorDepth depth() const { return static_cast<ColorDepth>(bits_ >> 24); }
  [[nodiscard]] constexpr std::uint32_t value() const { return bits_ & white; }
  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool is_default() const { return bits_ == 0; }
  bool operator==(const Color&) const = default;

 private:
  std::uint32_t bits_ = 0;
};

/// As a cell's background, this means reverse video: the glyph is cut out of a cell of the
/// foreground's colour, and shows the terminal's own background.
inline constexpr Color cut_out{ColorDepth::none, 1};

/// The colour of `depth` that stands best for `color`.
Color nearest_color(Rgb color, ColorDepth depth, Background background);

/// Two of the 256 colours, for a shade glyph that lays so many quarters of one over the other.
struct Blend {
  Color under, over;
  int quarters;
};
/// The 256 have no dim colours but pure ones, so it takes two to hold a hue into the shade.
Blend nearest_blend(Rgb color);

/// How xterm shows `color`; `own` stands for the default.
Rgb to_rgb(Color color, Rgb own);

/// `color`, moved away from the background if thin strokes of it would be lost there.
Rgb legible(Rgb color, Background background);

}  // namespace cell3d
