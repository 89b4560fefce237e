#include "app/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

namespace cell3d {
namespace {

void add_option(CLI::App& parser, const Option& option) {
  if (option.value.empty()) {
    parser.add_flag_callback(option.name, [&option] { option.set("yes"); })->trigger_on_parse();
    if (!is_toggle(option)) return;
    parser.add_flag_callback(opposite_name(option), [&option] { option.set("no"); })
        ->trigger_on_parse();
    return;
  }
  const auto set = [&option](const std::string& text) {
    try {
      option.set(text);
    } catch (const std::invalid_argument& wanted) {
      throw std::invalid_argument(
          fmt::format("{} must be {}, not '{}'", long_name(option), wanted.what(), text));
    }
  };
  // The last of a repeated option counts, so that an alias can be overridden.
  if (option.name.ends_with("...")) {
    parser.add_option_function<std::vector<std::string>>(
        "FILES", [set](const auto& all) { std::ranges::for_each(all, set); });
    return;
  }
  CLI::Option* added = parser.add_option_function<std::string>(option.name, set);
  if (!is_positional(option)) added->take_last();
}

}  // namespace

std::optional<std::string> parse_command_line(const Program& program, Settings& settings, int argc,
                                              char** argv) {
  std::optional<std::string> text;
  std::vector<OptionGroup> groups = option_groups(program, settings);
  const auto print = [&](const auto& make) {
    return [&text, make](const std::string& value) { text = make(value); };
  };
  groups.push_back({"Help",
                    {{"-h,--help", "", "Show the options and examples",
                      print([&](const std::string&) { return help_text(program, groups); })},
                     {"--version", "", "Show the version", print([&](const std::string&) {
                        return fmt::format("{} {}\n", program.name,
                                           program.version.empty()
                                               ? "(built with cell3d " CELL3D_VERSION ")"
                                               : program.version);
                      })}}});
  // For the build, which makes man pages and completions from it.
  const Option describe{"--describe", "PART", "", print([&](const std::string& part) {
                          return manual_part(part, program, groups);
                        })};

  CLI::App parser("", program.name);
  parser.set_help_flag();
  parser.allow_extras();  // CLI11 would list them backwards
  for (const OptionGroup& group : groups) {
    for (const Option& option : group.options) add_option(parser, option);
  }
  add_option(parser, describe);
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(fmt::format("{}; see --help", error.what()));
  }
  if (const auto extras = parser.remaining(); parser.remaining_size() > 0) {
    const auto& extra = extras[extras.front() == "--" && extras.size() > 1 ? 1 : 0];
    throw std::invalid_argument(fmt::format("'{}' was not expected; see --help", extra));
  }
  return text;
}

}  // namespace cell3d
