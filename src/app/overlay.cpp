#include "app/overlay.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "support/text.hpp"

namespace cell3d {
namespace {

constexpr int gap = 2;
constexpr Rgb alert_color = 0xff5050;

int width_of(std::string_view text) { return static_cast<int>(cell_glyphs(text).size()); }

// The rows of text at the bottom of a frame, which are added from the last one up.
class Footer {
 public:
  Footer(Frame& frame, const Style& style, Repertoire repertoire)
      : frame_(frame), style_(style), repertoire_(repertoire), top_(frame.size.rows) {}

  // Takes as many rows as the text needs, above those taken so far.
  void add_rows(std::string_view text, Color color = {}, std::string_view between = " ") {
    if (text.empty()) return;
    const std::string shown = showable(text);
    const auto lines = wrap(shown, frame_.size.columns, between);
    for (const auto& line : std::views::reverse(lines)) frame_.write(0, take_row(), line, color);
  }

  // The title gives way to the figures. Returns whether `extra` had room too.
  bool add_status(const Status& status, const std::string& extra, bool has_keys) {
    const int y = take_row();
    const bool has_colors = style_.depth != ColorDepth::none && !status.colors.empty();
    std::string facts;
    for (const std::string& fact : status.facts) facts += "  " + fact;
    if (status.north) facts += "  N" + arrow(*status.north);
    const int legend = status.low.empty()
                           ? 0
                           : gap + width_of(status.low + status.high) + 2 +
                                 (has_colors ? static_cast<int>(status.colors.size()) : 2);
    const int room = frame_.size.columns - legend - width_of(facts);
    std::string title = showable(status.title);
    if (!status.subject.empty()) {
      const std::string both = title + "  " + showable(status.subject);
      if (width_of(both) <= room)
        title = both;
      else
        add_rows(status.subject);
    }
    int x = frame_.write(0, y, shortened(title, room));
    if (!status.low.empty()) {
      x = frame_.write(x + gap, y, status.low + (has_colors ? " " : " to"));
      for (const Rgb shade :
           std::span(status.colors).first(has_colors ? status.colors.size() : 0)) {
        const Rgb shown = style_.is_filled() ? shade : legible(shade, style_.background);
        x = frame_.write(x, y, repertoire_ > Repertoire::ascii ? "█" : "#",
                         nearest_color(shown, style_.depth, style_.background));
      }
      x = frame_.write(x, y, " " + status.high);
    }
    x = frame_.write(x, y, facts) + gap;

    const std::string hint = has_keys ? "? help" : "";
    const int end = frame_.size.columns - width_of(hint);
    if (x <= end) frame_.write(end, y, hint);
    const bool has_room = x + width_of(extra) + gap <= end;
    if (has_room) frame_.write(x, y, showable(extra));
    return has_room;
  }

 private:
  int take_row() {
    frame_.write(0, --top_, std::string(frame_.size.columns, ' '));
    return top_;
  }

  [[nodiscard]] std::string showable(std::string_view text) const {
    std::string shown = printable(text);
    for (char& byte : shown) {
      if (repertoire_ == Repertoire::ascii && (byte & 0x80) != 0) byte = '?';
    }
    return shown;
  }

  // The end of a title says the most: a file's number, its type, its size.
  static std::string shortened(std::string title, int room) {
    if (width_of(title) <= room) return title;
    while (!title.empty() && (width_of(title) + 2 > room || (title[0] & 0xc0) == 0x80))
      title.erase(0, 1);
    return ".." + title;
  }

  [[nodiscard]] std::string arrow(double degrees) const {
    constexpr std::array arrows{"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"};
    constexpr std::array plain{"^", "/^", ">", "\\v", "v", "v/", "<", "^\\"};
    return (repertoire_ == Repertoire::unicode ? arrows
                                               : plain)[(std::lround(degrees / 45) + 8) % 8];
  }

  Frame& frame_;
  const Style& style_;
  Repertoire repertoire_;
  int top_;
};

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

void draw_overlays(Frame& frame, const Overlays& overlays, const Status* status,
                   const std::string& options, const Style& style, Repertoire repertoire) {
  Footer footer(frame, style, repertoire);
  if (status != nullptr) {
    if (!footer.add_status(*status, options, overlays.has_keys))
      footer.add_rows(options, {}, " --");
    footer.add_rows(overlays.message.empty() ? status->readout : overlays.message);
    footer.add_rows(status->alert, nearest_color(legible(alert_color, style.background),
                                                 style.depth, style.background));
  }
  for (const std::string& notice : std::views::reverse(overlays.notices)) footer.add_rows(notice);
  frame.write(0, 0, overlays.hint);
  if (!overlays.help.empty()) draw_help(frame, overlays.help);
}

}  // namespace cell3d
