#pragma once

#include <string>

#include "cell3d/cells/frame.hpp"
#include "cell3d/geometry/camera.hpp"

namespace cell3d {

/// How samples become cells.
struct Style {
  Glyphs glyphs = Glyphs::ascii;
  ColorDepth depth = ColorDepth::truecolor;
  Background background = Background::some_dark;
  std::u32string ramp = U".,-~:;=!*#$@";  ///< From dim to bright; not empty.
  double cell_aspect = 2;                 ///< A cell's height over its width.
  bool has_wedges = false;  ///< Fitted cells may use U+1FB3C to U+1FB67, which few fonts have.
  /// Block elements stop short of the cell's top, as a font's do in xterm. The cell's background
  /// shows there as a hairline.
  bool has_short_blocks = false;

  bool operator==(const Style&) const = default;

  /// Whether there are enough colours for them to carry the light.
  [[nodiscard]] bool is_colorful() const { return depth >= ColorDepth::ansi256; }
  [[nodiscard]] const GlyphSet& set() const {
    return glyph_set(is_colorful() ? glyphs : glyph_set(glyphs).colorless);
  }
  [[nodiscard]] bool is_filled() const { return set().traits.fills && is_colorful(); }

  /// The samples that fill `size` cells.
  [[nodiscard]] Viewport viewport(Size size, bool is_line_art = false) const {
    const GlyphSet& used = is_line_art && glyphs == Glyphs::ascii ? ascii_strokes : set();
    return {size.columns * used.across,
            size.rows * used.down,
            cell_aspect * used.across / used.down,
            {used.across, used.down},
            used.pen,
            used.traits,
            is_line_art};
  }
};

}  // namespace cell3d
