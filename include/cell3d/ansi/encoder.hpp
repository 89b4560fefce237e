#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "cell3d/cells/frame.hpp"

namespace cell3d {

/// Blanks the screen. Erasing from the very first cell would make tmux and others push the
/// screen into the scrollback, so this starts at the second.
inline constexpr std::string_view erase_screen = "\x1b[m\x1b[1;2H\x1b[J\x1b[1K";

/// Terminals that know these show all that comes between them at once.
inline constexpr std::string_view begin_update = "\x1b[?2026h";
inline constexpr std::string_view end_update = "\x1b[?2026l";

/// A frame as lines of text, with colours but no cursor movement.
std::string encode_still(const Frame& frame);

/// The short cuts that an encoder may take. With none, frames are right on any ANSI terminal, and
/// one that is too short for them loses their last rows but does not scroll.
struct Dialect {
  bool fits = false;         ///< The terminal is as tall as the frames.
  bool feeds_lines = false;  ///< It fits, and nothing on the way turns a line feed into CR LF.
  bool erases = false;       ///< It knows ECH.

  bool operator==(const Dialect&) const = default;
};

/// Turns frames into the bytes that change one into the next, without loss and without scrolling.
/// It remembers what the terminal shows, so all its bytes must be sent, in order.
class Encoder {
 public:
  explicit Encoder(const Dialect& dialect = {});
  /// Takes on what another knows of the terminal, so that a frame can be tried for its size.
  void copy_state(const Encoder& other);
  Encoder(Encoder&&) noexcept;
  Encoder& operator=(Encoder&&) noexcept;
  ~Encoder();

  /// Appends the bytes to `out`: none if nothing changed. The first frame, and one of a new size,
  /// erases the screen first.
  void encode(const Frame& frame, std::string& out);

  /// What the terminal shows, once all the bytes are sent.
  [[nodiscard]] const Frame& screen() const;

  /// Makes the next frame overwrite every cell, which repairs a screen without a flash.
  void distrust_screen();

  void set_dialect(const Dialect& dialect);

  /// Appends the bytes that reset the colours and put the cursor at the start of `row`.
  void park(int row, std::string& out);

 private:
  class Painter;
  std::unique_ptr<Painter> painter_;
};

}  // namespace cell3d
