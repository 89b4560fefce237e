// What the terminal at the other end can show, as far as the environment and terminfo tell.
#pragma once

#include <optional>
#include <string>

#include "cell3d/cells/style.hpp"

namespace cell3d {

struct Capabilities {
  ColorDepth depth = ColorDepth::ansi256;
  Repertoire repertoire = Repertoire::ascii;
  Background background = Background::some_dark;
  bool has_wedges = false;         ///< It draws U+1FB3C to U+1FB67 itself, whatever the font.
  bool has_short_blocks = false;   ///< See `Style`.
  bool erases_characters = false;  ///< terminfo's `ech`.
  /// Its name may show what more it can do, and it is not known to misread the question.
  bool may_tell_name = false;
  bool in_tmux = false;  ///< Then tmux is asked, and not the terminal.
  /// GNU screen answers some queries itself and forwards others, whose replies then come last.
  bool in_screen = false;
  /// Switch to and from the alternate screen; empty if there is none. These are xterm's.
  std::string enter_screen = "\x1b[?1049h";
  std::string leave_screen = "\x1b[?1049l";

  [[nodiscard]] bool can_show(Glyphs glyphs) const { return glyph_set(glyphs).needs <= repertoire; }
};

/// What standard output leads to.
enum class Destination { terminal, pipe, file };

/// An unset or unknown TERM is taken for an xterm with 256 colours.
Capabilities detect_capabilities(Destination destination);

/// Whether terminfo has codes for RGB colours under this name.
bool has_rgb_codes(const std::string& term);

struct Window {
  Size size;
  double cell_aspect = 2;
  std::optional<Size> screen;  ///< The terminal's own size, if there is one that tells it.
};

/// The window of the terminal on `fd`, if there is one and it knows its size.
std::optional<Window> window_of(int fd);

/// For output that is not a terminal: COLUMNS and LINES, else the controlling terminal's window,
/// else 80x24.
Window ambient_window();

/// A variable's value, which is empty if it is not set.
std::string environment(const char* name);

}  // namespace cell3d
