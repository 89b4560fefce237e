#include "app/overlay.hpp"

#include <fmt/format.h>

#include "cell3d/support/text.hpp"

namespace cell3d {
namespace {

constexpr int gap = 2;

int width_of(std::string_view text) { return static_cast<int>(cell_glyphs(text).size()); }

int draw_legend(Frame& frame, int x, const Status& status, const Style& style, bool unicode) {
  const int y = frame.size.rows - 1;
  x = frame.write(x, y, status.low + " ");
  if (style.depth == ColorDepth::none || status.colors.empty())
    return frame.write(x, y, "to " + status.high);
  for (const Rgb shade : status.colors) {
    const Rgb shown = style.glyphs == Glyphs::blocks ? shade : legible(shade, style.background);
    x = frame.write(x, y, unicode ? "█" : "#", nearest_color(shown, style.depth, style.background));
  }
  return frame.write(x, y, " " + status.high);
}

}  // namespace

void draw_status(Frame& frame, const Status& status, const Style& style, bool unicode) {
  const auto [columns, rows] = frame.size;
  const auto clear = [&frame](int y) { std::fill_n(&frame.at(0, y), frame.size.columns, Cell()); };
  clear(rows - 1);

  std::string title = printable(status.title);
  if (!unicode)
    std::ranges::replace_if(
        title, [](char byte) { return (byte & 0x80) != 0; }, '?');
  int x = frame.write(0, rows - 1, title) + gap;
  if (!status.low.empty()) x = draw_legend(frame, x, status, style, unicode) + gap;
  const std::string hint = "  ? help";
  const int end = frame.write(columns - width_of(hint), rows - 1, hint) - width_of(hint);
  if (x + width_of(status.options) <= end) {
    frame.write(x, rows - 1, status.options);
    return;
  }
  const auto lines = wrap(status.options, columns);
  for (int y = rows - 1 - static_cast<int>(lines.size()); const std::string_view line : lines) {
    if (y >= 0) clear(y);
    frame.write(0, y++, line);
  }
}

void draw_help(Frame& frame, const std::vector<std::pair<std::string, std::string>>& keys) {
  int key_width = 0;
  int help_width = 0;
  for (const auto& [names, help] : keys) {
    key_width = std::max(key_width, width_of(names));
    help_width = std::max(help_width, width_of(help));
  }
  const int inner = key_width + help_width + 4;
  const std::string edge = fmt::format("+{:-<{}}+", "", inner);
  const int x = std::max((frame.size.columns - inner - 2) / 2, 0);
  int y = std::max((frame.size.rows - static_cast<int>(keys.size()) - 2) / 2, 0);

  frame.write(x, y++, edge);
  for (const auto& [names, help] : keys) {
    frame.write(x, y++, fmt::format("| {:{}}  {:{}} |", names, key_width, help, help_width));
  }
  frame.write(x, y, edge);
}

}  // namespace cell3d
