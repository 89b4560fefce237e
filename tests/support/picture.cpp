#include "support/picture.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "support/emulator.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace testing {

using namespace cell3d;

Frame picture_of(const std::string& command, Size size) {
  const char* color = command.find("--color") == std::string::npos ? "--color truecolor" : "";
  const Outcome outcome =
      run(fmt::format("{} --still --size {}x{} {}", command, size.columns, size.rows, color));
  if (outcome.status != 0) throw std::runtime_error(command + ": " + outcome.err);
  Emulator terminal({size.columns, size.rows + 1});
  terminal.feed(replaced(outcome.out, '\n', "\r\n"));
  Frame frame = terminal.screen();
  frame.resize(size);
  return frame;
}

Rgb color_of(const Cell& cell) {
  return to_rgb(cell.background.depth() == ColorDepth::none ? cell.foreground : cell.background,
                black);
}

Patch hued(const Frame& frame, int (*channel)(Rgb)) {
  return patch_where(frame, [&](const Cell& cell, int, int) {
    const Rgb color = color_of(cell);
    return 3 * channel(color) > 2 * (red(color) + green(color) + blue(color));
  });
}

Patch patch_where(const Frame& frame, const std::function<bool(const Cell&, int, int)>& holds) {
  Patch patch;
  for (int y = 0; y < frame.size.rows; ++y) {
    for (int x = 0; x < frame.size.columns; ++x) {
      if (!holds(frame.at(x, y), x, y)) continue;
      ++patch.count;
      patch.x += (x + 0.5 - patch.x) / patch.count;
      patch.y += (y + 0.5 - patch.y) / patch.count;
      patch.luma += (luma(color_of(frame.at(x, y))) - patch.luma) / patch.count;
      patch.left = std::min(patch.left, x);
      patch.right = std::max(patch.right, x);
      patch.top = std::min(patch.top, y);
      patch.bottom = std::max(patch.bottom, y);
    }
  }
  return patch;
}

Patch drawn(const Frame& frame) {
  return patch_where(frame, [](const Cell& cell, int, int) { return cell != Cell(); });
}

Patch colored(const Frame& frame, Rgb color) {
  const auto is_close = [color](Color shown) {
    return shown.depth() != ColorDepth::none &&
           difference(to_rgb(shown, black), color) < difference(black, 0x181818);
  };
  return patch_where(frame, [&](const Cell& cell, int, int) {
    return is_close(cell.foreground) || is_close(cell.background);
  });
}

Patch lettered(const Frame& frame, std::u32string_view glyphs) {
  return patch_where(frame,
                     [&](const Cell& cell, int, int) { return glyphs.contains(cell.glyph); });
}

std::string piped_map(int columns, int rows, const std::function<double(int, int)>& height) {
  std::string text;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      text += fmt::format("{} ", height(column, row));
    text += '\n';
  }
  return "echo '" + text + "' | ";
}

}  // namespace testing
