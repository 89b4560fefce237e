#include "terminal/input.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace cell3d {
namespace {

constexpr char escape = '\x1b';
constexpr std::string_view digits = "0123456789";

bool is_among(char byte, std::string_view bytes) { return bytes.contains(byte); }

// Alt and a key can look like the start of a string, so the third byte must be that of a reply.
bool is_string(std::string_view sequence) {
  return sequence.size() > 2 && is_among(sequence[1], "]P_") &&
         is_among(sequence[2], "0123456789>!=Gl");
}

bool is_complete(std::string_view sequence) {
  const char last = sequence.back();
  if (sequence.size() == 1) return last != escape;
  if (sequence.size() == 2) return !is_among(last, "[O]P_");
  if (is_string(sequence)) return last == '\a';
  if (sequence[1] != '[') return true;
  if (sequence[2] == '[') return sequence.size() == 4;  // the Linux console's function keys
  if (sequence[2] == 'M') return sequence.size() == 6;  // a mouse report in the old form
  const bool is_rxvt_shift = sequence.find_first_not_of(digits, 2) == sequence.size() - 1;
  return last >= '@' || (last == '$' && is_rxvt_shift);
}

struct Field {
  int value = 0;
  int digit_count = 0;
};

// Three numbers with one separator after each. Only their first four digits count.
std::array<Field, 3> three_fields(std::string_view text, int base) {
  std::array<Field, 3> fields{};
  for (Field& field : fields) {
    const std::size_t length = std::min(text.find_first_of(";/"), text.size());
    unsigned value = 0;
    const char* end =
        std::from_chars(text.data(), text.data() + std::min(length, 4UL), value, base).ptr;
    field = {static_cast<int>(value), static_cast<int>(end - text.data())};
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return fields;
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

std::optional<Event> string_event(std::string_view sequence) {
  if (sequence.starts_with("\x1bP>|")) return identity_from_answer(sequence.substr(4));
  if (!sequence.starts_with("\x1b]11;rgb")) return {};
  const auto channel = [](Field field) {
    const int full = std::max((1 << 4 * field.digit_count) - 1, 1);
    return (255 * field.value + full / 2) / full;
  };
  const auto [r, g, b] = three_fields(sequence.substr(sequence.find(':') + 1), 16);
  return Background{rgb(channel(r), channel(g), channel(b))};
}

std::optional<Event> event_of(std::string_view sequence) {
  const auto byte = [&](int i) { return static_cast<unsigned char>(sequence[i]); };
  const char last = sequence.back();
  if (sequence.size() == 1) return static_cast<Key>(byte(0));
  if (is_string(sequence)) return string_event(sequence);
  if (sequence.size() == 2 || sequence[2] == '[') return key_other;
  if (sequence.starts_with("\x1b[M")) {
    return mouse_event(byte(3) - ' ', byte(4) - ' ', byte(5) - ' ', false);
  }
  if (sequence.starts_with("\x1b[<")) {
    const auto [code, column, row] = three_fields(sequence.substr(3), 10);
    return mouse_event(code.value, column.value, row.value, last == 'm');
  }
  if (sequence == "\x1b[0n") return Reply::status;
  if (sequence[1] == '[' && last == 'R') return Reply::position;
  if (last >= 'A' && last <= 'D') return static_cast<Key>(key_up + (last - 'A'));
  const bool is_key = !is_among(sequence[2], "?>=") && is_among(last, "~$^@EFHPQSZabcdu");
  return sequence[1] != '[' || is_key ? std::optional<Event>(key_other) : std::nullopt;
}

}  // namespace

std::optional<Event> InputDecoder::take(char byte) {
  const bool is_terminator = std::exchange(follows_string_, false) && byte == '\\';
  if (byte == escape) {  // it ends whatever came before
    follows_string_ = is_string(held());
    const auto event = length_ <= 2 || follows_string_ ? finish() : std::nullopt;
    held_[0] = escape;
    length_ = 1;
    return event;
  }
  // Ctrl-C and its like must act even in the middle of a sequence that never ends.
  if (byte > 0 && byte < ' ' && byte != '\a') length_ = 0;
  length_ = std::min(length_ + 1, held_.size());
  held_[length_ - 1] = byte;
  if (is_terminator) length_ = 0;
  return length_ > 0 && is_complete(held()) ? finish() : std::nullopt;
}

std::optional<Event> InputDecoder::finish() {
  const auto event = length_ > 0 ? event_of(held()) : std::nullopt;
  length_ = 0;
  return event;
}

std::optional<Event> InputDecoder::give_up() {
  if (std::exchange(follows_string_, false) || length_ > 1) length_ = 0;
  return finish();
}

}  // namespace cell3d
