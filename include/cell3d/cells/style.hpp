#pragma once

#include <string>

#include "cell3d/cells/frame.hpp"
#include "cell3d/geometry/camera.hpp"

namespace cell3d {

/// 1x1, 1x2 and 2x4 samples a cell.
enum class Glyphs { ascii, blocks, braille };

/// How samples become cells.
struct Style {
  Glyphs glyphs = Glyphs::ascii;
  ColorDepth depth = ColorDepth::truecolor;
  Background background = Background::dark;
  std::u32string ramp = U".,-~:;=!*#$@";  ///< From dim to bright; not empty.
  double cell_aspect = 2;                 ///< A cell's height over its width.

  bool operator==(const Style&) const = default;

  /// Whether cells are filled with colour, of which there is enough to carry the light.
  [[nodiscard]] bool is_filled() const {
    return glyphs == Glyphs::blocks && depth >= ColorDepth::ansi256;
  }

  /// The samples that fill `size` cells.
  [[nodiscard]] Viewport viewport(Size size) const {
    const int across = glyphs == Glyphs::braille ? 2 : 1;
    const int down = glyphs == Glyphs::ascii ? 1 : 2 * across;
    return {size.columns * across,
            size.rows * down,
            cell_aspect * across / down,
            {across, across == 1 ? 1 : down}};
  }
};

}  // namespace cell3d
