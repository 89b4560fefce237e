// For programs that have an ncurses screen of their own.
#pragma once

#include "cell3d/cells/frame.hpp"
#include "cell3d/geometry/rotation.hpp"

struct _win_st;  // NOLINT(bugprone-reserved-identifier): ncurses's WINDOW, without its macros

namespace cell3d {

/// The colours of the current screen, once `start_color` has been called.
ColorDepth curses_depth();

/// Puts a frame of that depth in the top left of a window, cut to fit, and does not refresh.
/// Its colour pairs come from `alloc_pair`, so they leave those of `init_pair` alone.
/// Call `use_default_colors` first, for the terminal's own background.
void draw_frame(_win_st* window, const Frame& frame);

/// Orbits for the arrows or h j k l, and zooms for + and -, by the programs' own steps.
/// `key` is from `getch`. Returns whether it was one of those.
bool steer(View& view, int key);

}  // namespace cell3d
