#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <variant>

#include "cell3d/cells/color.hpp"
#include "terminal/identity.hpp"

namespace cell3d {

/// A byte, or one of the values below.
enum Key : int { key_escape = 0x1b, key_up = 0x100, key_down, key_right, key_left, key_other };

struct Mouse {
  enum Action { press, drag, release, wheel_up, wheel_down } action = press;
  bool primary = true;  ///< The left button.
  int x = 0;            ///< The cell, from 0.
  int y = 0;
};

enum class Reply {
  status,    ///< The terminal has read all that was sent before the request.
  position,  ///< Of the cursor.
};

/// The last two are the terminal's answers to queries of its background colour and its name.
using Event = std::variant<Key, Mouse, Reply, Background, Identity>;

/// Turns the bytes that a terminal sends into events. Focus reports and replies to other programs
/// give none. It never allocates, so a signal handler may use it.
class InputDecoder {
 public:
  std::optional<Event> take(char byte);

  /// Whether the bytes so far end inside a sequence, or with Esc, which may begin one.
  [[nodiscard]] bool waiting() const { return length_ > 0; }
  [[nodiscard]] bool holds_escape() const { return length_ == 1; }
  /// How long to wait for the rest, in seconds.
  [[nodiscard]] double patience() const { return length_ == 1 ? 0.15 : 2; }
  /// Ends the wait: a lone Esc was the key.
  std::optional<Event> give_up();

 private:
  std::optional<Event> finish();
  [[nodiscard]] std::string_view held() const { return {held_.data(), length_}; }

  std::array<char, 64> held_{};  // of a longer sequence, the start and the latest byte
  std::size_t length_ = 0;
  bool follows_string_ = false;  // the Esc held may begin a string's terminator
};

}  // namespace cell3d
