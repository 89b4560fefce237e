// An option is described once. Parsing, --help, man pages and completions all come from that.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace cell3d {

struct Option {
  std::string name;   ///< `--long`, `-s,--long`, or `UPPER` for the one positional argument.
  std::string value;  ///< What help calls the value; empty for a flag. FILE completes file names.
  std::string help;
  /// Throws std::invalid_argument, saying what the value must be, if it is not that.
  std::function<void(const std::string&)> set;
  std::vector<std::string> choices;
};

inline bool is_positional(const Option& option) { return !option.name.starts_with('-'); }
inline std::string long_name(const Option& option) {
  return option.name.substr(option.name.find(',') + 1);
}

struct Range {
  double low;
  double high;
};

inline constexpr Range angle_range{-1e6, 1e6};

/// A finite number within `range`. Throws std::invalid_argument otherwise.
double parse_number(const std::string& text, Range range);
/// The same for a whole number, which may be written with k or M for thousands or millions.
long parse_count(const std::string& text, Range range);

inline Option flag_option(std::string name, std::string help, bool& target, bool value = true) {
  return {std::move(name), "", std::move(help),
          [&target, value](const std::string&) { target = value; }};
}

/// `target` is a double, or an optional one.
template <class Target>
Option number_option(std::string name, std::string value, std::string help, Target& target,
                     Range range) {
  return {std::move(name), std::move(value), std::move(help),
          [&target, range](const std::string& text) { target = parse_number(text, range); }};
}

/// Where `text` is in `choices`. Throws std::invalid_argument if it is not.
int parse_choice(const std::string& text, const std::vector<std::string>& choices);

/// `names` are those of the enumeration's values, in order.
template <class Enum>
Option choice_option(std::string name, std::string help, Enum& target,
                     const std::vector<std::string>& names) {
  return {std::move(name), "NAME", std::move(help),
          [&target, names](const std::string& text) {
            target = static_cast<Enum>(parse_choice(text, names));
          },
          names};
}

/// The same with one more choice, `auto`, which leaves `target` empty.
template <class Enum>
Option choice_option(std::string name, std::string help, std::optional<Enum>& target,
                     std::vector<std::string> names) {
  names.insert(names.begin(), "auto");
  return {std::move(name), "NAME", std::move(help),
          [&target, names](const std::string& text) {
            const int index = parse_choice(text, names);
            target = index == 0 ? std::nullopt : std::optional(static_cast<Enum>(index - 1));
          },
          names};
}

}  // namespace cell3d
