#pragma once

#include <bit>
#include <cstring>
#include <utility>

#include "models/import.hpp"
#include "readers/input.hpp"

namespace cell3d {

/// A number as it lies in memory, at any alignment.
template <class Value>
Value load(const char* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(Value)> own{};
  std::memcpy(own.data(), bytes, own.size());
  if (order != std::endian::native) std::ranges::reverse(own);
  return std::bit_cast<Value>(own);
}

/// Takes bytes, words and numbers from a file that may mix text with binary data. What it returns
/// lasts until the next call. Where the file ends too soon, it throws.
class ByteReader {
 public:
  explicit ByteReader(Input& input) : input_(input) {}

  [[gnu::always_inline]] const char* take(std::size_t count) {
    if (left() < count) [[unlikely]]
      demand(count);
    return std::exchange(at_, at_ + count);
  }
  /// Without its ending.
  std::string_view line();
  /// What comes next between white space; empty at the end of the file.
  std::string_view word();
  double number();
  /// Whether only blanks are left of the line.
  [[nodiscard]] bool is_at_line_end() const {
    return std::strchr("\r\n", at_[std::strspn(at_, " \t")]) != nullptr;
  }

 private:
  [[nodiscard]] std::size_t left() const { return end_ - at_; }
  void refill();
  void demand(std::size_t count);
  void skip_space();

  Input& input_;
  std::string buffer_ = std::string(1 << 17, '\0');  // a zero byte always follows what is in it
  char* at_ = buffer_.data();
  char* end_ = at_;
};

/// Takes the next word off a line; empty at its end.
inline std::string_view take_word(std::string_view& line) {
  const auto is_space = [](char byte) { return byte == ' ' || byte == '\t'; };
  const char* const first = std::ranges::find_if_not(line, is_space);
  const char* const last = std::find_if(first, line.end(), is_space);
  line = {last, line.end()};
  return {first, last};
}

inline std::string_view trimmed_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace cell3d
