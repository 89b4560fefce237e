// --help, and the parts of the man pages that come from the options.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/command_line.hpp"
#include "app/controls.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

using Groups = std::vector<OptionGroup>;

std::string usage_of(const Option& option) {
  const std::string names = replaced(option.name, ',', ", ");
  return option.value.empty() || is_positional(option) ? names : names + " " + option.value;
}

std::string help_of(const Option& option) {
  if (is_toggle(option)) return fmt::format("{}; {} undoes it", option.help, opposite_name(option));
  if (option.choices.empty()) return option.help;
  return fmt::format("{}: {}", option.help, fmt::join(option.choices, ", "));
}

// Breaks `text` into lines that fit 80 columns after `indent`.
std::string wrapped(std::string_view text, std::size_t indent) {
  const std::string line_break = fmt::format("\n{:{}}", "", indent);
  return fmt::format("{}", fmt::join(wrap(text, 79 - indent), line_break));
}

std::string option_lines(std::string_view title, std::span<const Option> options) {
  constexpr std::size_t indent = 22;
  std::string text = options.empty() ? "" : fmt::format("\n{}:\n", title);
  for (const Option& option : options)
    text +=
        fmt::format("  {:{}} {}\n", usage_of(option), indent - 3, wrapped(help_of(option), indent));
  return text;
}

// A purpose goes beside its command if it fits there, and else under it.
std::string example_lines(std::string_view title, std::span<const Example> examples) {
  std::string text = examples.empty() ? "" : fmt::format("\n{}:\n", title);
  for (const auto& [command, purpose] : examples) {
    const std::string line = fmt::format("  {:38}  # {}\n", command, purpose);
    text += line.size() <= 80 ? line : fmt::format("  {}\n      # {}\n", command, purpose);
  }
  return text;
}

std::string roff_item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}.\n", replaced(replaced(term, '-', "\\-"), '\'', "\\(aq"),
                     wrapped(replaced(meaning, '-', "\\-"), 0));
}

std::string roff_options(const Groups& groups) {
  std::string text;
  for (const auto& [title, options] : groups) {
    text += fmt::format(".SS {}\n", title);
    for (const Option& option : options) text += roff_item(usage_of(option), help_of(option));
  }
  return text;
}

}  // namespace

// The first screen has a few examples and the common options.
std::string help_text(const Program& program, const Groups& groups) {
  constexpr std::size_t first_examples = 3;
  std::string text = fmt::format("Usage: {} [OPTION]...", program.name);
  for (const Option& option : program.options) {
    if (is_positional(option)) text += " " + option.name;
  }
  text += fmt::format("\n{} Press ? in it for the keys.\n", program.summary);
  const std::span examples(program.examples);
  const std::size_t first = std::min(first_examples, examples.size());
  text += example_lines("Examples", examples.first(first));

  std::vector<Option> common;
  for (const OptionGroup& group : groups)
    std::ranges::copy_if(group.options, std::back_inserter(common), &Option::is_common);
  text += option_lines("Common options", common);
  for (auto [title, options] : groups) {
    std::erase_if(options, std::mem_fn(&Option::is_common));
    text += option_lines(title, options);
  }
  text += example_lines("More examples", examples.subspan(first));
  return program.footnote.empty() ? text : fmt::format("{}\n{}\n", text, program.footnote);
}

std::string manual_part(const std::string& part, const Program& program, const Groups& groups) {
  parse_choice(part, {"options", "keys", "examples", "bash", "zsh", "fish"});
  if (part == "options") return roff_options(groups);
  std::string text;
  if (part == "keys") {
    for (const KeyRow& row : key_table(program)) {
      if (!row.help.empty()) text += roff_item(row.label, row.help);
    }
    return text;
  }
  if (part == "examples") {
    for (const auto& [command, purpose] : program.examples) text += roff_item(command, purpose);
    return text;
  }
  std::vector<Option> options;
  for (const OptionGroup& group : groups) {
    for (const Option& option : group.options) {
      options.push_back(option);
      if (is_toggle(option)) options.push_back({opposite_name(option), "", "Undo " + option.name});
    }
  }
  return completion_script(part, program.name, options);
}

}  // namespace cell3d
