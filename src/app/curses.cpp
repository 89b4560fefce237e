#include "cell3d/app/curses.hpp"

#include <algorithm>
#include <map>

#include "app/controls.hpp"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace cell3d {

ColorDepth curses_depth() {
  if (COLORS >= 1 << 24) return ColorDepth::truecolor;
  if (COLORS >= 256) return ColorDepth::ansi256;
  return COLORS >= 16 ? ColorDepth::ansi16 : ColorDepth::none;
}

void draw_frame(WINDOW* window, const Frame& frame) {
  const auto number = [](Color color) {
    // The direct-colour terminals keep the first eight numbers for the ANSI colours.
    const bool is_taken = color.depth() == ColorDepth::truecolor && color.value() < 8;
    return color.depth() == ColorDepth::none ? -1 : static_cast<int>(is_taken ? 8 : color.value());
  };
  std::vector<cchar_t> row(std::clamp(getmaxx(window), 0, frame.size.columns));
  for (int y = 0; y < std::min(frame.size.rows, getmaxy(window)); ++y) {
    for (int x = 0; x < std::ssize(row); ++x) {
      const Cell& cell = frame.at(x, y);
      const bool is_plain = cell.foreground.is_default() && cell.background.is_default();
      int pair =
          is_plain ? 0 : std::max(0, alloc_pair(number(cell.foreground), number(cell.background)));
      const std::array<wchar_t, 2> glyph{static_cast<wchar_t>(cell.glyph), 0};
      setcchar(&row[x], glyph.data(), cell.background == cut_out ? A_REVERSE : A_NORMAL, 0, &pair);
    }
    mvwadd_wchnstr(window, y, 0, row.data(), static_cast<int>(row.size()));
  }
}

bool steer(View& view, int key) {
  const std::map<int, Key> arrows{
      {KEY_LEFT, key_left}, {KEY_DOWN, key_down}, {KEY_UP, key_up}, {KEY_RIGHT, key_right}};
  const bool is_character = key < KEY_CODE_YES;
  if (!is_character && !arrows.contains(key)) return false;
  const auto wanted = steered(view, is_character ? key : arrows.at(key));
  view = wanted.value_or(view);
  return wanted.has_value();
}

}  // namespace cell3d
