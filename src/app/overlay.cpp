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
  const int y = frame.size.rows - 1;
  std::fill_n(&frame.at(0, y), frame.size.columns, Cell());

  std::string title = printable(status.title);
  if (!unicode)
    std::ranges::replace_if(
        title, [](char byte) { return (byte & 0x80) != 0; }, '?');
  const std::string hint = "? help";
  int room = frame.size.columns - width_of(status.options);
  const auto fits = [&room](int width) {
    if (width + gap > room) return false;
    room -= width + gap;
    return true;
  };
  const bool has_hint = fits(width_of(hint));
  const bool has_title = fits(width_of(title));
  const bool has_legend =
      !status.low.empty() && fits(width_of(status.low + status.high) +
                                  std::max(static_cast<int>(status.colors.size()), 2) + 2);

  int x = 0;
  if (has_title) x = frame.write(x, y, title) + gap;
  if (has_legend) x = draw_legend(frame, x, status, style, unicode) + gap;
  frame.write(x, y, status.options);
  if (has_hint) frame.write(frame.size.columns - width_of(hint), y, hint);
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
