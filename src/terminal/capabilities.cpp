#include "cell3d/terminal/capabilities.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "cell3d/support/text.hpp"

// Last, because these define macros such as `columns`.
#include <curses.h>
#include <term.h>
#undef columns

namespace cell3d {
namespace {

constexpr std::array truecolor_terminals{"alacritty", "contour",       "foot",       "rio",
                                         "wezterm",   "xterm-ghostty", "xterm-kitty"};

// By name alone: the locale need not be installed on this side of an ssh link.
bool locale_is_utf8() {
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const std::string name = lower_case(environment(variable));
    if (!name.empty()) {
      return name.find("utf-8") != std::string::npos || name.find("utf8") != std::string::npos;
    }
  }
  return false;
}

int number_in(std::string_view text, int otherwise) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number > 0 ? number : otherwise;
}

// A terminfo string, less any padding.
std::string control_string(const char* name) {
  static std::string collected;
  collected.clear();
  if (const char* text = tigetstr(name)) {
    tputs(text, 1, [](int byte) {
      collected += static_cast<char>(byte);
      return byte;
    });
  }
  return collected;
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Capabilities detect_capabilities() {
  const std::string term = environment("TERM");
  const std::string colorterm = environment("COLORTERM");
  const bool is_console = term == "linux" || term.starts_with("linux-");
  Capabilities found;
  found.blocks = locale_is_utf8();
  found.braille = found.blocks && !is_console;

  bool has_color = true;
  // xterm has it too, but clears COLORTERM and sets a variable of its own.
  bool has_truecolor = colorterm == "truecolor" || colorterm == "24bit" ||
                       std::ranges::count(truecolor_terminals, term) > 0 ||
                       (term.starts_with("xterm") && !environment("XTERM_VERSION").empty());
  int status = 0;
  if (!term.empty() && setupterm(term.c_str(), STDOUT_FILENO, &status) == OK) {
    has_color = tigetnum("colors") > 0;
    has_truecolor |= tigetflag("RGB") > 0 || tigetflag("Tc") > 0;
    found.enter_screen = control_string("smcup");
    found.leave_screen = control_string("rmcup");
    del_curterm(cur_term);
  }
  // GNU screen hands on its parent's COLORTERM, but garbles the colours.
  const bool in_screen =
      !environment("STY").empty() || (term.starts_with("screen") && environment("TMUX").empty());
  if (!has_color) {
    found.depth = ColorDepth::none;
  } else if (is_console) {
    found.depth = ColorDepth::ansi16;
  } else if (has_truecolor && !in_screen) {
    found.depth = ColorDepth::truecolor;
  }

  const std::string colors = environment("COLORFGBG");  // "0;15" is black on white
  if (colors.ends_with(";7") || colors.ends_with(";15")) found.background = Background::light;
  return found;
}

std::optional<Window> window_of(int fd) {
  winsize size{};
  if (ioctl(fd, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return {};
  const double aspect =
      1.0 * size.ws_ypixel * size.ws_col / std::max(1.0 * size.ws_xpixel * size.ws_row, 1.0);
  // Clients that know no pixel size send 0, or a made-up 640x480.
  const bool plausible = aspect >= 1.5 && aspect <= 2.7 && size.ws_xpixel >= 4 * size.ws_col &&
                         !(size.ws_xpixel == 640 && size.ws_ypixel == 480);
  return Window{{size.ws_col, size.ws_row}, plausible ? aspect : 2};
}

Window ambient_window() {
  const int tty = open("/dev/tty", O_RDONLY | O_NOCTTY | O_NONBLOCK);
  const auto window = window_of(tty);
  if (tty >= 0) close(tty);
  return window.value_or(Window{
      {number_in(environment("COLUMNS"), 80), number_in(environment("LINES"), 24)}, 2, true});
}

}  // namespace cell3d
