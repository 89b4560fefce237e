#pragma once

#include <cstring>
#include <string_view>
#include <vector>

#include "cell3d/cells/color.hpp"
#include "cell3d/cells/glyphs.hpp"

namespace cell3d {

/// One character cell. The glyph is one column wide; a space has the default foreground.
struct Cell {
  char32_t glyph = U' ';
  Color foreground;
  Color background;

  bool operator==(const Cell& other) const { return std::memcmp(this, &other, sizeof(Cell)) == 0; }
};

struct Size {
  int columns = 0;
  int rows = 0;

  bool operator==(const Size&) const = default;
};

/// A screenful of cells, row by row.
struct Frame {
  Size size;
  std::vector<Cell> cells;
  /// Which cells `write` has set since the picture was drawn. On a slow link they go first.
  std::vector<bool> is_text;

  Frame() = default;
  explicit Frame(Size initial) { resize(initial); }

  /// What the cells then hold is unspecified, unless the frame was empty.
  void resize(Size wanted) {
    size = wanted;
    cells.resize(static_cast<std::size_t>(size.columns) * size.rows);
    is_text.assign(cells.size(), false);
  }
  Cell& at(int x, int y) { return cells[y * size.columns + x]; }
  [[nodiscard]] const Cell& at(int x, int y) const { return cells[y * size.columns + x]; }
  bool operator==(const Frame& other) const { return size == other.size && cells == other.cells; }

  /// Writes UTF-8 text over a row, cut at the frame's edges, and returns the column after it.
  /// A character that does not fill exactly one cell becomes `?`.
  int write(int x, int y, std::string_view text, Color color = {});
};

}  // namespace cell3d
