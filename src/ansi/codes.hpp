// The few control sequences that frames use, and what each costs in bytes.
// Every terminal since the Linux console has them; tmux, screen and mosh pass them on.
#pragma once

#include <fmt/compile.h>

#include <algorithm>
#include <cstdlib>

#include "cell3d/ansi/encoder.hpp"
#include "support/text.hpp"

namespace cell3d::ansi {

struct Pen {
  Color foreground;
  Color background;

  bool operator==(const Pen&) const = default;
};

/// The pen that draws `cell`, changed from `pen` as little as possible.
inline Pen pen_for(const Cell& cell, const Pen& pen) {
  return {cell.glyph == U' ' ? pen.foreground : cell.foreground, cell.background};
}

/// `▀` in one pair of colours is `▄` in the reverse pair. The terminal's own colours do not swap.
inline bool can_flip(const Cell& cell) {
  return cell.background.depth() != ColorDepth::none && !cell.foreground.is_default() &&
         complement(cell.glyph) != 0;
}

constexpr int digits(unsigned n) { return 1 + (n > 9) + (n > 99) + (n > 999); }

/// In UTF-8.
constexpr int glyph_cost(char32_t glyph) {
  return 1 + (glyph >= 0x80) + (glyph >= 0x800) + (glyph >= 0x10000);
}

/// `ESC [ n X`, where a count of 1 goes without saying.
constexpr int command_cost(int n) { return n == 1 ? 3 : 3 + digits(n); }
/// The row is always written before a column, since JediTerm drops an empty first parameter.
constexpr int jump_cost(int x, int y) {
  return 3 + (x > 0 || y > 0 ? digits(y + 1) : 0) + (x > 0 ? 1 + digits(x + 1) : 0);
}

inline constexpr int impossible = 99;  ///< A cost that anything beats.

/// At its cheapest, up is `ESC M` and down a line feed. A terminal that is too short stops the
/// cursor on its last row, from where a step up would land on the wrong one.
constexpr int vertical_cost(int down, const Dialect& dialect) {
  if (down == 0) return 0;
  if (down < 0 && !dialect.fits) return impossible;
  const int by_command = command_cost(down < 0 ? -down : down);
  return dialect.feeds_lines ? std::min(down < 0 ? -2 * down : down, by_command) : by_command;
}
/// Left is a backspace.
constexpr int horizontal_cost(int right) {
  return right > 0 ? command_cost(right) : std::min(-right, command_cost(-right));
}

/// A colour's parameters, with the `;` or `m` after them.
constexpr int color_cost(Color color) {
  const std::uint32_t value = color.value();
  if (color.depth() == ColorDepth::ansi256) return 6 + digits(value);
  if (color.depth() != ColorDepth::truecolor) return 3;
  return 8 + digits(red(value)) + digits(green(value)) + digits(blue(value));
}
/// The Linux console makes a bright colour by turning bold on, and leaves that on for the next.
constexpr bool ends_bright(Color from, Color to) {
  const auto is_bright = [](Color color) {
    return color.depth() == ColorDepth::ansi16 && color.value() >= 8;
  };
  return is_bright(from) && !is_bright(to);
}
constexpr int background_cost(Color from, Color to) {
  if (from == to) return 0;
  if (to == cut_out) return from.is_default() ? 2 : 5;
  return (from == cut_out ? 3 : 0) + (from == cut_out && to.is_default() ? 0 : color_cost(to));
}
constexpr int pen_cost(const Pen& from, const Pen& to) {
  if (from == to) return 0;
  if (to == Pen()) return 3;
  return (ends_bright(from.foreground, to.foreground) ? 5 : 2) +
         (from.foreground == to.foreground ? 0 : color_cost(to.foreground)) +
         background_cost(from.background, to.background);
}

/// Appends to a buffer that the caller has made large enough.
struct Writer {
  /// A jump, two true colours and a glyph.
  static constexpr int most_per_cell = 11 + 42 + 4;

  char* end;

  void text(std::string_view bytes) { end = std::ranges::copy(bytes, end).out; }
  void number(unsigned n) { end = fmt::format_to(end, FMT_COMPILE("{}"), n); }

  void glyph(char32_t glyph) {
    if (glyph < 0x80) {
      *end++ = static_cast<char>(glyph);
    } else {
      end = write_utf8(glyph, end);
    }
  }

  void command(int n, char final) {
    text("\x1b[");
    if (n != 1) number(n);
    *end++ = final;
  }
  void jump(int x, int y) {
    text("\x1b[");
    if (x > 0 || y > 0) number(y + 1);
    if (x > 0) {
      *end++ = ';';
      number(x + 1);
    }
    *end++ = 'H';
  }
  void vertical(int down, const Dialect& dialect) {
    if (down > 3 || down < -1 || (down != 0 && !dialect.feeds_lines)) {
      command(std::abs(down), down > 0 ? 'B' : 'A');
    } else {
      text(down < 0 ? "\x1bM" : std::string_view("\n\n\n", down));
    }
  }
  void horizontal(int right) {
    if (right > 0 || right < -3) {
      command(std::abs(right), right > 0 ? 'C' : 'D');
    } else {
      text({"\b\b\b", static_cast<std::size_t>(-right)});
    }
  }

  void pen(const Pen& from, const Pen& to) {
    if (from == to) return;
    if (to == Pen()) return text("\x1b[m");
    text("\x1b[");
    if (ends_bright(from.foreground, to.foreground)) text("22;");
    if (from.foreground != to.foreground) color(to.foreground, 30);
    if ((from.background == cut_out) != (to.background == cut_out))
      text(to.background == cut_out ? "7;" : "27;");
    const auto set_to = [](Color background) {
      return background == cut_out ? Color() : background;
    };
    if (set_to(from.background) != set_to(to.background)) color(set_to(to.background), 40);
    end[-1] = 'm';
  }

 private:
  void color(Color color, unsigned base) {
    const std::uint32_t value = color.value();
    switch (color.depth()) {
      case ColorDepth::none:
        end = fmt::format_to(end, FMT_COMPILE("{};"), base + 9);
        break;
      case ColorDepth::ansi16:
        end = fmt::format_to(end, FMT_COMPILE("{};"), base + value % 8 + value / 8 * 60);
        break;
      case ColorDepth::ansi256:
        end = fmt::format_to(end, FMT_COMPILE("{};5;{};"), base + 8, value);
        break;
      case ColorDepth::truecolor:
        end = fmt::format_to(end, FMT_COMPILE("{};2;{};{};{};"), base + 8, red(value), green(value),
                             blue(value));
    }
  }
};

}  // namespace cell3d::ansi
