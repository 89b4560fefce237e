#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "cell3d/raster/rgb.hpp"

namespace cell3d {

enum class ColorDepth { none, ansi16, ansi256, truecolor };

/// What an empty cell shows, and so what edges, haze and fades blend to.
struct Background {
  Rgb color = black;
  /// False for a guess. Then nothing is drawn so faintly that the guess would show.
  bool is_exact = true;

  static const Background dark, light;  ///< Black and white.
  /// For a dark theme that is not known. It is as light as those get, since a fringe that is too
  /// light passes for a soft edge, and one that is too dark looks like dirt.
  static const Background some_dark;
  static const Background some_light;

  [[nodiscard]] constexpr bool is_light() const { return luma(color) > 128; }
  /// The colour of plain text on it.
  [[nodiscard]] constexpr Rgb text() const { return is_light() ? black : 0xe5e5e5; }
  bool operator==(const Background&) const = default;
};
inline constexpr Background Background::dark{black};
inline constexpr Background Background::light{white};
inline constexpr Background Background::some_dark{0x2a2c32, false};
inline constexpr Background Background::some_light{0xf6f4ee, false};

/// The colour that `#rrggbb` names; none for any other text.
std::optional<Rgb> parse_color(std::string_view text);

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

/// Whether the bare background stands for `color` as well as any colour of `depth` does.
bool blends_in(Rgb color, ColorDepth depth, Background background);

/// Two of the 256 colours, for a shade glyph that lays so many quarters of one over the other.
/// The one under may be the terminal's own.
struct Blend {
  Color under, over;
  int quarters;
};
/// The 256 have no dim colours but pure ones, so it takes two to hold a hue into the shade.
Blend nearest_blend(Rgb color, Background background);

/// How xterm shows `color`; `own` stands for the default.
Rgb to_rgb(Color color, Rgb own);

/// `color`, moved away from the background if thin strokes of it would be lost there.
Rgb legible(Rgb color, Background background);
/// The same for the strokes that shade a surface, of which the lighter must stay the lighter.
Rgb legible_shade(Rgb color, Background background);

}  // namespace cell3d
