#pragma once

#include <fast_float/fast_float.h>

namespace cell3d {

constexpr bool is_digit(char byte) { return static_cast<unsigned>(byte - '0') < 10; }

/// Reads the decimal number at `at`, and returns where it ends: at `at` if there is none.
/// `*end` must be readable, and no part of a number.
inline const char* parse_height(const char* at, const char* end, double& height) {
  // Most heights are short whole numbers, and this loop takes them in a third of the time.
  const char* const digits = at + (*at == '-' || *at == '+' ? 1 : 0);
  const char* next = digits;
  unsigned whole = 0;
  while (is_digit(*next)) whole = 10 * whole + (*next++ - '0');
  if (next > digits && next - digits < 10 && *next != '.' && (*next | 0x20) != 'e') {
    height = *at == '-' ? 0.0 - whole : whole;
    return next;
  }
  if (*digits == '-') return at;
  const auto [rest, error] = fast_float::from_chars(*at == '+' ? digits : at, end, height);
  return error == std::errc::invalid_argument ? at : rest;
}

}  // namespace cell3d
