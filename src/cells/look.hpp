// How different two cells look.
#pragma once

#include <bit>

#include "cell3d/cells/frame.hpp"

namespace cell3d {

/// Where a glyph puts ink, and how much of that area it covers.
struct Imprint {
  Shape shape = 0;
  int cover = 256;  ///< In 256ths.
};
Imprint imprint_of(char32_t glyph);

/// A cell as it is seen from a little way off: one colour in a shape, and another around it.
struct Look {
  Look() = default;
  Look(const Cell& cell, const Imprint& imprint, const Background& background)
      : shape(imprint.shape) {
    const auto seen = [](Color color, Rgb own) {
      return color.depth() == ColorDepth::truecolor ? color.value() : to_rgb(color, own);
    };
    inked = seen(cell.foreground, background.text());
    bare = seen(cell.background, background.color);
    if (cell.background == cut_out) std::swap(inked, bare);
    if (imprint.cover < 256)
      inked = dimmed(inked, imprint.cover) + dimmed(bare, 256 - imprint.cover);
  }

  /// The one colour that is most like it.
  [[nodiscard]] Rgb mean() const { return mix(bare, inked, std::popcount(shape) / 32.0); }

  Shape shape = 0;
  Rgb inked = black, bare = black;
};

/// The squared error of each channel, summed over the cell's 32 samples.
inline int error_between(const Look& a, const Look& b) {
  const auto apart = [](Rgb x, Rgb y) {
    const int r = red(x) - red(y), g = green(x) - green(y), l = blue(x) - blue(y);
    return r * r + g * g + l * l;
  };
  const int both = std::popcount(a.shape & b.shape);
  const int only_a = std::popcount(a.shape) - both, only_b = std::popcount(b.shape) - both;
  int error = (32 - both - only_a - only_b) * apart(a.bare, b.bare);
  if (both > 0) error += both * apart(a.inked, b.inked);
  if (only_a > 0) error += only_a * apart(a.inked, b.bare);
  if (only_b > 0) error += only_b * apart(a.bare, b.inked);
  return error;
}

}  // namespace cell3d
