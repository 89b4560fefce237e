#include "terminal/capabilities.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "support/text.hpp"
#include "terminal/identity.hpp"

// Last, because these define macros such as `columns`.
#include <curses.h>
#include <term.h>
#undef columns

namespace cell3d {
namespace {

bool is_linux_console(std::string_view term) {
  return term == "linux" || term.starts_with("linux-");
}

// By name alone: the locale need not be installed on this side of an ssh link.
bool locale_is_utf8() {
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const std::string name = lower_case(environment(variable));
    if (!name.empty()) {
      return name.contains("utf-8") || name.contains("utf8");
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
  // A name that terminfo does not know gives -1.
  if (const char* text = tigetstr(name); reinterpret_cast<std::intptr_t>(text) > 0) {
    tputs(text, 1, [](int byte) {
      collected += static_cast<char>(byte);
      return byte;
    });
  }
  return collected;
}

// What the terminal's own variables tell, until it tells its name.
Identity identity_from_environment() {
  const std::string term = environment("TERM");
  const auto is_set = [](const char* name) { return !environment(name).empty(); };
  if (const Identity named = identity_from_term(term);
      named.has_truecolor || !term.starts_with("xterm"))
    return named;
  // xterm clears COLORTERM, and Windows Terminal never sets it.
  if (is_set("XTERM_VERSION")) return *identity_from_answer("XTerm");
  if (is_set("WT_SESSION")) return {.has_truecolor = true};
  // Before 0.76, VTE does not tell its name. Other terminals that it starts inherit its variable.
  const bool is_vte =
      is_set("VTE_VERSION") &&
      std::ranges::none_of(std::array{"TERM_PROGRAM", "ALACRITTY_WINDOW_ID", "ZELLIJ"}, is_set);
  return is_vte ? *identity_from_answer("VTE " + environment("VTE_VERSION")) : Identity();
}

// All of the policy on colour depth and wedges, but for the options, which override it.
void choose_looks(Capabilities& found, Destination destination, bool has_color, bool has_rgb) {
  const std::string term = environment("TERM");
  const std::string colorterm = environment("COLORTERM");
  const Identity identity = identity_from_environment();
  has_rgb |= colorterm == "truecolor" || colorterm == "24bit" || identity.has_truecolor;
  const bool is_terminal = destination == Destination::terminal;
  const bool is_plain = destination == Destination::file || term == "dumb" ||  //
                        (is_terminal && !has_color);
  const std::string forced = environment("CLICOLOR_FORCE");

  if (!environment("NO_COLOR").empty() || (is_plain && (forced.empty() || forced == "0"))) {
    found.depth = ColorDepth::none;
  } else if (is_plain || !is_terminal || found.in_screen) {
    found.depth = ColorDepth::ansi256;  // screen hands on COLORTERM, but garbles the colours
  } else if (is_linux_console(term)) {
    found.depth = ColorDepth::ansi16;
  } else {
    found.depth = has_rgb ? ColorDepth::truecolor : ColorDepth::ansi256;
    found.may_tell_name = true;
    found.has_wedges = identity.has_wedges && !found.in_tmux;
    found.has_short_blocks = identity.has_short_blocks;
  }
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Capabilities detect_capabilities(Destination destination) {
  const std::string term = environment("TERM");
  Capabilities found;
  if (locale_is_utf8())
    found.repertoire = is_linux_console(term) ? Repertoire::console : Repertoire::unicode;
  // A terminal that was started from tmux inherits TMUX, but sets a TERM of its own.
  found.in_tmux = !environment("TMUX").empty() && !identity_from_term(term).has_truecolor;
  found.in_screen = !environment("STY").empty() || (term.starts_with("screen") && !found.in_tmux);

  bool has_color = true;
  bool has_rgb = false;
  int status = 0;
  if (!term.empty() && setupterm(term.c_str(), STDOUT_FILENO, &status) == OK) {
    has_color = tigetnum("colors") > 0;
    has_rgb = tigetflag("RGB") > 0 || tigetflag("Tc") > 0;
    found.erases_characters = !control_string("ech").empty();
    found.enter_screen = control_string("smcup");
    found.leave_screen = control_string("rmcup");
    del_curterm(cur_term);
  }
  choose_looks(found, destination, has_color, has_rgb);

  const std::string colors = environment("COLORFGBG");  // "0;15" is black on white
  if (colors.ends_with(";7") || colors.ends_with(";15")) found.background = Background::some_light;
  return found;
}

bool has_rgb_codes(const std::string& term) {
  TERMINAL* const former = cur_term;
  int status = 0;
  if (setupterm(term.c_str(), STDOUT_FILENO, &status) != OK) return false;
  const bool has_codes = !control_string("setrgbf").empty() && !control_string("setrgbb").empty();
  del_curterm(set_curterm(former));
  return has_codes;
}

std::optional<Window> window_of(int fd) {
  winsize size{};
  if (ioctl(fd, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return {};
  const double aspect =
      1.0 * size.ws_ypixel * size.ws_col / std::max(1.0 * size.ws_xpixel * size.ws_row, 1.0);
  // Clients that know no pixel size send 0, or a made-up 640x480.
  const bool plausible = aspect >= 1.5 && aspect <= 2.7 && size.ws_xpixel >= 4 * size.ws_col &&
                         !(size.ws_xpixel == 640 && size.ws_ypixel == 480);
  const Size cells{size.ws_col, size.ws_row};
  return Window{cells, plausible ? aspect : 2, cells};
}

Window ambient_window() {
  const int tty = open("/dev/tty", O_RDONLY | O_NOCTTY | O_NONBLOCK);
  const Window window = window_of(tty).value_or(Window{{80, 24}});
  if (tty >= 0) close(tty);
  const Size size{number_in(environment("COLUMNS"), window.size.columns),
                  number_in(environment("LINES"), window.size.rows)};
  return {size, window.cell_aspect, window.screen};
}

}  // namespace cell3d
