#pragma once

#include "cell3d/cells/glyphs.hpp"

namespace cell3d {

/// Of the ASCII glyphs for lines that are not upright, the one whose strokes lie closest to the
/// samples of `shape`, which is not empty.
char32_t glyph_for_lines(Shape shape);

}  // namespace cell3d
