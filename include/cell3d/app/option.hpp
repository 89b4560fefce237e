// An option is described once. Parsing, its keys, the status line, --help, man pages and
// completions all come from that.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace cell3d {

struct Option {
  std::string name;   ///< `--long`, `-s,--long`, or for the positional one `UPPER` or `UPPER...`.
  std::string value;  ///< What help calls the value; empty for a flag. FILE completes file names.
  std::string help;
  /// Throws std::invalid_argument, saying what the value must be, if it is not that.
  std::function<void(const std::string&)> set;
  std::vector<std::string> choices;

  /// The value now, exactly as `set` takes it; empty while it is automatic. The status line shows
  /// an option whose value has changed. A flag that has this also has the opposite form, and its
  /// values are `yes` and `no`.
  std::function<std::string()> get;
  /// Goes to the next value for 1, and to the one before for -1.
  std::function<void(int)> step;
  std::string keys;
  std::string key_help;
  /// Its value is out of date while the picture moves, so the status line shows it only at rest.
  bool runs = false;
  bool is_common = false;  ///< `--help` lists it on its first screen.

  Option common() && {
    is_common = true;
    return std::move(*this);
  }

  /// One key steps forward; of two, the first steps back. `how` replaces the usual step.
  Option with_keys(std::string letters, std::string meaning, std::function<void(int)> how = {}) && {
    keys = std::move(letters);
    key_help = std::move(meaning);
    if (how) step = std::move(how);
    return std::move(*this);
  }
};

inline bool is_positional(const Option& option) { return !option.name.starts_with('-'); }
inline bool is_toggle(const Option& option) { return option.value.empty() && option.get; }
inline std::string long_name(const Option& option) {
  return option.name.substr(option.name.find(',') + 1);
}
/// `--no-axes` for `--axes`, and the other way round.
std::string opposite_name(const Option& option);
/// The words that give the option its present value; none while that is automatic.
std::string as_arguments(const Option& option);

struct Range {
  double low;
  double high;
};

inline constexpr Range angle_range{-1e6, 1e6};

/// A finite number within `range`. Throws std::invalid_argument otherwise.
double parse_number(const std::string& text, Range range);
/// The same for a whole number, which may be written with k or M for thousands or millions.
long parse_count(const std::string& text, Range range);
/// Two numbers with a comma between them, which messages call `names`.
std::pair<double, double> parse_pair(const std::string& text, const std::string& names,
                                     Range range);
/// Where `text` is in `choices`. Throws std::invalid_argument if it is not.
int parse_choice(const std::string& text, const std::vector<std::string>& choices);

/// The shortest text that gives back the number; empty for none.
std::string number_text(std::optional<double> number);
/// `number` times `factor`, within `range`, and rounded so that it prints briefly.
double scaled_number(double number, double factor, Range range);

/// Where a key takes a number, for `by` of 1 or -1. In a range above 0 it grows or shrinks by a
/// quarter. In any other it moves by 1, or by a twentieth of the range if that is less.
double stepped_number(double number, int by, Range range);

inline Option flag_option(std::string name, std::string help, bool& target, bool value = true) {
  return {.name = std::move(name),
          .help = std::move(help),
          .set = [&target, value](const std::string&) { target = value; },
          .step = [&target](int) { target = !target; }};
}

/// A flag with both forms. `name` is the one that help explains: `--axes` or `--no-shadows`.
Option toggle_option(const std::string& name, const std::string& help, bool& target);
/// The same for a choice that is automatic until either form is given.
Option toggle_option(const std::string& name, const std::string& help, std::optional<bool>& target);

/// `target` is a double, or an optional one.
template <class Target>
Option number_option(const std::string& name, const std::string& value, const std::string& help,
                     Target& target, Range range) {
  return {.name = name,
          .value = value,
          .help = help,
          .set = [&target, range](const std::string& text) { target = parse_number(text, range); },
          .get = [&target] { return number_text(target); },
          .step =
              [&target, range](int by) {
                target = stepped_number(std::optional<double>(target).value_or(1), by, range);
              }};
}

/// The same for a whole number, which keys step by 1.
template <class Target>
Option count_option(const std::string& name, const std::string& help, Target& target, Range range) {
  return {.name = name,
          .value = "N",
          .help = help,
          .set = [&target, range](const std::string& text) { target = parse_count(text, range); },
          .get = [&target] { return number_text(target); },
          .step =
              [&target, range](int by) {
                const double count = std::optional<double>(target).value_or(range.low);
                target = std::lround(std::clamp(count + by, range.low, range.high));
              }};
}

/// One of `names`, which `choose` and `chosen` know by its place.
Option choice_option(std::string name, std::string help, const std::vector<std::string>& names,
                     const std::function<void(int)>& choose, const std::function<int()>& chosen);

/// `names` are those of the enumeration's values, in order.
template <class Enum>
Option choice_option(std::string name, std::string help, Enum& target,
                     const std::vector<std::string>& names) {
  return choice_option(
      std::move(name), std::move(help), names,
      [&target](int index) { target = static_cast<Enum>(index); },
      [&target] { return static_cast<int>(target); });
}

/// The same with one more choice, `auto`, which leaves `target` empty.
template <class Enum>
Option choice_option(std::string name, std::string help, std::optional<Enum>& target,
                     std::vector<std::string> names) {
  names.insert(names.begin(), "auto");
  return choice_option(
      std::move(name), std::move(help), names,
      [&target](int index) {
        target = index == 0 ? std::nullopt : std::optional(static_cast<Enum>(index - 1));
      },
      [&target] { return target ? static_cast<int>(*target) + 1 : 0; });
}

}  // namespace cell3d
