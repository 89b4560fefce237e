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

template <class Target>
Option toggle_of(const std::string& name, const std::string& help, Target& target) {
  const bool named = !name.starts_with("--no-");
  return {
      .name = name,
      .help = help,
      .set = [&target, named](const std::string& text) { target = named == (text == "yes"); },
      .get = [&target, named] { return target == named    ? "yes"
                                       : target == !named ? "no"
                                                          : ""; },
      .step = [&target](int) { target = !std::optional<bool>(target).value_or(false); }};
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

std::pair<double, double> parse_pair(const std::string& text, const std::string& names,
                                     Range range) try {
  const std::size_t comma = text.find(',');
  return {parse_number(text.substr(0, comma), range),
          parse_number(comma == text.npos ? "" : text.substr(comma + 1), range)};
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("{}, each {}", names, error.what()));
}

int parse_choice(const std::string& text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) {
    throw std::invalid_argument(fmt::format("one of {}", fmt::join(choices, ", ")));
  }
  return static_cast<int>(found - choices.begin());
}

std::string number_text(std::optional<double> number) {
  return number ? fmt::format("{}", *number + 0.0) : "";  // adding 0 turns -0 into 0
}

double scaled_number(double number, double factor, Range range) {
  return std::clamp(to_number(fmt::format("{:.4g}", number * factor)), range.low, range.high);
}

double stepped_number(double number, int by, Range range) {
  constexpr double growth = 1.25;
  constexpr double least_steps = 20;
  if (range.low > 0) return scaled_number(number, std::pow(growth, by), range);
  const double moved = number + by * std::min(1.0, (range.high - range.low) / least_steps);
  return std::clamp(to_number(fmt::format("{:.9f}", moved)), range.low, range.high);
}

std::string opposite_name(const Option& option) {
  const std::string name = long_name(option);
  return name.starts_with("--no-") ? "--" + name.substr(5) : "--no-" + name.substr(2);
}

std::string as_arguments(const Option& option) {
  const std::string value = option.get ? option.get() : "";
  if (value.empty()) return "";
  if (is_toggle(option)) return value == "yes" ? long_name(option) : opposite_name(option);
  return long_name(option) + " " + value;
}

Option toggle_option(const std::string& name, const std::string& help, bool& target) {
  return toggle_of(name, help, target);
}

Option toggle_option(const std::string& name, const std::string& help,
                     std::optional<bool>& target) {
  return toggle_of(name, help, target);
}

Option choice_option(std::string name, std::string help, const std::vector<std::string>& names,
                     const std::function<void(int)>& choose, const std::function<int()>& chosen) {
  const int count = static_cast<int>(names.size());
  return {.name = std::move(name),
          .value = "NAME",
          .help = std::move(help),
          .set = [=](const std::string& text) { choose(parse_choice(text, names)); },
          .choices = names,
          .get = [=] { return names[chosen()]; },
          .step = [=](int by) { choose((chosen() + count + by) % count); }};
}

}  // namespace cell3d
