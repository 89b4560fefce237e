#include "cell3d/terminal/input.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace cell3d {
namespace {

constexpr char escape = '\x1b';
constexpr std::size_t incomplete = 0;
constexpr std::size_t longest_sequence = 64;

// The length of the key or reply at the start of `bytes`.
std::size_t sequence_length(std::string_view bytes) {
  if (bytes[0] != escape) return 1;
  if (bytes.size() == 1) return incomplete;
  if (bytes[1] == escape) return 1;
  const auto fixed = [&](std::size_t length) {
    return bytes.size() < length ? incomplete : length;
  };
  if (bytes.size() > 2 && bytes[2] == escape) return 2;  // Alt and a key, as are the last two cases
  if (bytes[1] == 'O') return fixed(3);
  if (bytes.starts_with("\x1b[[")) return fixed(4);  // the Linux console's function keys
  if (bytes.starts_with("\x1b[M")) return fixed(6);  // a mouse report in the old form
  if (bytes[1] != '[' && bytes[1] != ']') return 2;
  if (bytes[1] == ']' && bytes.size() > 2 && bytes[2] != '1') return 2;

  const bool is_string = bytes[1] == ']';
  for (std::size_t i = 2; i < bytes.size(); ++i) {
    if (bytes[i] == escape) {
      if (is_string && i + 1 == bytes.size()) return incomplete;
      return is_string && bytes[i + 1] == '\\' ? i + 2 : i;
    }
    const bool is_last = is_string ? bytes[i] == '\a' : bytes[i] >= '@';
    if (is_last || i == longest_sequence) return i + 1;
  }
  return incomplete;
}

// Three numbers with one separator after each. Only their first `most_digits` digits count.
std::array<int, 3> three_numbers(std::string_view text, int base, std::size_t most_digits) {
  std::array<int, 3> numbers{};
  for (int& number : numbers) {
    const std::size_t length = std::min(text.find_first_of(";/"), text.size());
    std::from_chars(text.data(), text.data() + std::min(length, most_digits), number, base);
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return numbers;
}

std::optional<Event> mouse_event(int code, int column, int row, bool released) {
  constexpr int motion = 32;
  constexpr int wheel = 64;
  const int button = code & 3;
  Mouse mouse{.primary = button == 0, .x = column - 1, .y = row - 1};
  if ((code & wheel) != 0) {
    if (button > 1 || released) return {};  // sideways
    mouse.action = button == 0 ? Mouse::wheel_up : Mouse::wheel_down;
  } else if ((code & motion) != 0) {
    mouse.action = Mouse::drag;
  } else if (released || button == 3) {
    mouse.action = Mouse::release;
  }
  return mouse;
}

std::optional<Event> event_of(std::string_view sequence) {
  const auto byte = [&](int i) { return static_cast<unsigned char>(sequence[i]); };
  if (sequence.size() == 1) return static_cast<Key>(byte(0));
  if (sequence == "\x1b[0n") return Acknowledgement{};
  if (sequence.starts_with("\x1b[<")) {
    const auto [code, column, row] = three_numbers(sequence.substr(3), 10, 5);
    return mouse_event(code, column, row, sequence.back() == 'm');
  }
  if (sequence.starts_with("\x1b[M")) {
    return mouse_event(byte(3) - ' ', byte(4) - ' ', byte(5) - ' ', false);
  }
  if (sequence.starts_with("\x1b]")) {
    if (!sequence.starts_with("\x1b]11;rgb")) return {};
    const auto [r, g, b] = three_numbers(sequence.substr(sequence.find(':') + 1), 16, 2);
    return luma(rgb(r & 0xff, g & 0xff, b & 0xff)) > 128 ? Background::light : Background::dark;
  }
  const bool is_arrow =
      sequence.size() > 2 && sequence[2] != '[' && sequence.back() >= 'A' && sequence.back() <= 'D';
  return is_arrow ? static_cast<Key>(key_up + (sequence.back() - 'A')) : key_other;
}

}  // namespace

std::vector<Event> InputDecoder::decode(std::string_view bytes) {
  held_ += bytes;
  std::vector<Event> events;
  std::string_view rest = held_;
  while (!rest.empty()) {
    const std::size_t length = sequence_length(rest);
    if (length == incomplete) break;
    if (const auto event = event_of(rest.substr(0, length))) events.push_back(*event);
    rest.remove_prefix(length);
  }
  held_.erase(0, held_.size() - rest.size());
  return events;
}

std::vector<Event> InputDecoder::give_up() {
  const bool was_key = held_.size() == 1;
  held_.clear();
  return was_key ? std::vector<Event>{key_escape} : std::vector<Event>{};
}

}  // namespace cell3d
