#include "cell3d/app/option.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace cell3d {
namespace {

// NaN unless all of `text` is a number.
double to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? number : std::nan("");
}

bool within(double number, Range range) { return number >= range.low && number <= range.high; }

std::string with_suffix(double count) {
  return count >= 1e6 && std::fmod(count, 1e6) == 0 ? fmt::format("{}M", count / 1e6)
                                                    : fmt::format("{}", count);
}

}  // namespace

double parse_number(const std::string& text, Range range) {
  const double number = to_number(text);
  if (!within(number, range)) {
    throw std::invalid_argument(fmt::format("a number from {:g} to {:g}", range.low, range.high));
  }
  return number;
}

long parse_count(const std::string& text, Range range) {
  double unit = 1;
  if (text.ends_with('k') || text.ends_with('K')) unit = 1e3;
  if (text.ends_with('m') || text.ends_with('M')) unit = 1e6;
  const double count =
      unit * to_number(std::string_view(text).substr(0, text.size() - (unit > 1 ? 1 : 0)));
  if (!within(count, range) || std::abs(count - std::round(count)) > 1e-6) {
    throw std::invalid_argument(fmt::format("a whole number from {} to {}", with_suffix(range.low),
                                            with_suffix(range.high)));
  }
  return std::lround(count);
}

int parse_choice(const std::string& text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) {
    throw std::invalid_argument(fmt::format("one of {}", fmt::join(choices, ", ")));
  }
  return static_cast<int>(found - choices.begin());
}

}  // namespace cell3d
