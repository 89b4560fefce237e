#include "cell3d/cells/frame.hpp"

#include "support/text.hpp"

namespace cell3d {

int Frame::write(int x, int y, std::string_view text, Color color) {
  for (const char32_t glyph : cell_glyphs(text)) {
    if (x >= 0 && x < size.columns && y >= 0 && y < size.rows) {
      at(x, y) = {glyph == 0 ? U'?' : glyph, glyph == U' ' ? Color() : color, {}};
      is_text[y * size.columns + x] = true;
    }
    ++x;
  }
  return x;
}

}  // namespace cell3d
