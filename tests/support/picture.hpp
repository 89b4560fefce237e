// What a user sees: a program's output on a terminal that is not ours.
#pragma once

#include <functional>
#include <string>

#include "cell3d/cells/frame.hpp"

namespace testing {

/// The still that a command prints, in truecolor. Throws if the command fails.
cell3d::Frame picture_of(const std::string& command, cell3d::Size size = {80, 24});

/// The colour that a cell shows most of; black for an empty one.
cell3d::Rgb color_of(const cell3d::Cell& cell);

/// Some of a picture's cells: how many, their centre and their bounds, which are inclusive.
struct Patch {
  int count = 0;
  double x = 0, y = 0;
  int left = 1 << 20, right = -1, top = 1 << 20, bottom = -1;
  double luma = 0;  ///< The mean.

  [[nodiscard]] int width() const { return right - left + 1; }
  [[nodiscard]] int height() const { return bottom - top + 1; }
};
Patch patch_where(const cell3d::Frame& frame,
                  const std::function<bool(const cell3d::Cell&, int x, int y)>& holds);
Patch drawn(const cell3d::Frame& frame);
/// The cells in which a colour is close to `color`.
Patch colored(const cell3d::Frame& frame, cell3d::Rgb color);
/// The cells whose colour is mostly of one channel.
Patch hued(const cell3d::Frame& frame, int (*channel)(cell3d::Rgb));
Patch lettered(const cell3d::Frame& frame, std::u32string_view glyphs);

/// A shell command that prints a map, followed by a pipe.
std::string piped_map(int columns, int rows, const std::function<double(int, int)>& height);

}  // namespace testing
