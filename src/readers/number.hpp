#pragma once

#include <fast_float/fast_float.h>

#include <array>
#include <cstdint>

namespace cell3d {

constexpr bool is_digit(char byte) { return static_cast<unsigned>(byte - '0') < 10; }

struct Number {
  double value;
  const char* end;
};

/// Reads the decimal number at `at`. It ends at `at` if there is none.
/// `*end` must be readable, and no part of a number.
inline Number parse_height(const char* at, const char* end) {
  // Nearly all heights are a few digits, perhaps with a point. Both parts of that division are
  // exact, so it rounds correctly, in a third of the general way's time.
  static constexpr std::array<double, 16> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const char* const digits = at + (*at == '-' || *at == '+' ? 1 : 0);
  const char* next = digits;
  std::uint64_t whole = 0;
  while (is_digit(*next)) whole = 10 * whole + (*next++ - '0');
  const char* const point = next;
  if (*next == '.') {
    while (is_digit(*++next)) whole = 10 * whole + (*next - '0');
  }
  if (point > digits && next - digits < 16 && (*next | 0x20) != 'e') [[likely]] {
    const auto size = static_cast<std::int64_t>(whole);
    const auto value = static_cast<double>(*at == '-' ? -size : size);
    return {next == point ? value : value / powers[next - point - 1], next};
  }
  if (*digits == '-') return {0, at};
  double value = 0;
  const auto [rest, error] = fast_float::from_chars(*at == '+' ? digits : at, end, value);
  return {value, error == std::errc::invalid_argument ? at : rest};
}

}  // namespace cell3d
