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
    const Rgb shown = style.is_filled() ? shade : legible(shade, style.background);
    x = frame.write(x, y, unicode ? "█" : "#", nearest_color(shown, style.depth, style.background));
  }
  return frame.write(x, y, " " + status.high);
}

void clear_row(Frame& frame, int y) { std::fill_n(&frame.at(0, y), frame.size.columns, Cell()); }

std::string showable(std::string_view text, bool unicode) {
  std::string shown = printable(text);
  for (char& byte : shown) {
    if (!unicode && (byte & 0x80) != 0) byte = '?';
  }
  return shown;
}

// Writes lines that end above row `end`, and returns the first one's row.
int draw_above(Frame& frame, int end, std::string_view text) {
  const auto lines = wrap(text, frame.size.columns);
  const int first = end - static_cast<int>(lines.size());
  for (int y = first; const std::string_view line : lines) {
    if (y >= 0) clear_row(frame, y);
    frame.write(0, y++, line);
  }
  return first;
}

// Returns the first row that it took.
int draw_status(Frame& frame, const Status& status, const std::string& text, const Style& style,
                bool unicode) {
  const int y = frame.size.rows - 1;
  clear_row(frame, y);
  int x = frame.write(0, y, showable(status.title, unicode)) + gap;
  if (!status.low.empty()) x = draw_legend(frame, x, status, style, unicode) + gap;
  const std::string hint = "  ? help";
  const int end = frame.write(frame.size.columns - width_of(hint), y, hint) - width_of(hint);
  if (!text.empty() && x + width_of(text) > end) return draw_above(frame, y, text);
  frame.write(x, y, text);
  return y;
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

}  // namespace

void draw_overlays(Frame& frame, const Overlays& overlays, const std::optional<Status>& status,
                   const std::string& options, const Style& style, bool unicode) {
  const std::string& text = overlays.message.empty() ? options : overlays.message;
  int top = status ? draw_status(frame, *status, text, style, unicode) : frame.size.rows;
  for (auto notice = overlays.notices.rbegin(); notice != overlays.notices.rend(); ++notice) {
    top = draw_above(frame, top, showable(*notice, unicode));
  }
  if (!overlays.help.empty()) draw_help(frame, overlays.help);
}

}  // namespace cell3d
