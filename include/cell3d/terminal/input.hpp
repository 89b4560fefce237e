#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cell3d/cells/color.hpp"

namespace cell3d {

/// A byte, or one of the values below.
enum Key : int { key_escape = 0x1b, key_up = 0x100, key_down, key_right, key_left, key_other };

struct Mouse {
  enum Action { press, drag, release, wheel_up, wheel_down } action = press;
  bool primary = true;  ///< The left button.
  int x = 0;            ///< The cell, from 0.
  int y = 0;
};

/// The terminal's answer to a status request: it has read all that was sent before it.
struct Acknowledgement {};

/// A Background is the terminal's answer to a query of its background colour.
using Event = std::variant<Key, Mouse, Acknowledgement, Background>;

/// Turns the bytes that a terminal sends into events. A link may split a sequence anywhere.
class InputDecoder {
 public:
  std::vector<Event> decode(std::string_view bytes);

  /// Whether the bytes so far end inside a sequence, or with Esc, which may begin one.
  [[nodiscard]] bool waiting() const { return !held_.empty(); }
  /// How long to wait for the rest, in seconds.
  [[nodiscard]] double patience() const { return held_.size() == 1 ? 0.15 : 2; }
  /// Ends the wait: a lone Esc was the key.
  std::vector<Event> give_up();

 private:
  std::string held_;
};

}  // namespace cell3d
