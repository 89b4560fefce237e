#include "app/manual.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cell3d {
namespace {

using Groups = std::vector<OptionGroup>;

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char& letter : text) result += letter == from ? to : std::string_view(&letter, 1);
  return result;
}

bool takes_file(const Option& option) { return option.value.ends_with("FILE"); }
bool has_short_name(const Option& option) { return long_name(option) != option.name; }

std::string usage_of(const Option& option) {
  const std::string names = replaced(option.name, ',', ", ");
  return option.value.empty() || is_positional(option) ? names : names + " " + option.value;
}

std::string help_of(const Option& option) {
  if (option.choices.empty()) return option.help;
  return fmt::format("{}: {}", option.help, fmt::join(option.choices, ", "));
}

// Breaks `text` into lines that fit 80 columns after `indent`.
std::string wrapped(std::string_view text, std::size_t indent) {
  const std::size_t room = 79 - indent;
  const std::size_t space = text.rfind(' ', room);
  if (text.size() <= room || space == std::string_view::npos) return std::string(text);
  return fmt::format("{}\n{:{}}{}", text.substr(0, space), "", indent,
                     wrapped(text.substr(space + 1), indent));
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

std::string bash_completion(const std::string& name, const std::vector<Option>& options) {
  std::string cases;
  std::vector<std::string> names;
  std::string otherwise = "COMPREPLY=()";
  const std::string files = R"(compopt -o filenames; mapfile -t COMPREPLY < <(compgen -f -- "$2"))";
  const auto words = [](const std::vector<std::string>& list) {
    return fmt::format(R"(mapfile -t COMPREPLY < <(compgen -W '{}' -- "$2"))",
                       fmt::join(list, " "));
  };
  for (const Option& option : options) {
    if (is_positional(option)) {
      otherwise = files;
      continue;
    }
    names.push_back(long_name(option));
    if (option.value.empty()) continue;
    cases += fmt::format("    {}) {}; return ;;\n", replaced(option.name, ',', "|"),
                         takes_file(option) ? files : words(option.choices));
  }
  return fmt::format(
      "_{0}() {{\n  case $3 in\n{1}  esac\n  if [[ $2 == -* ]]; then\n    {2}\n  else\n    {3}\n"
      "  fi\n}}\ncomplete -F _{0} {4}\n",
      replaced(name, '-', "_"), cases, words(names), otherwise, name);
}

std::string zsh_completion(const std::string& name, const std::vector<Option>& options) {
  std::string text = fmt::format("#compdef {}\n_arguments", name);
  for (const Option& option : options) {
    std::string value;
    if (!option.value.empty()) {
      value = fmt::format(":{}:", option.value);
      if (takes_file(option)) value += "_files";
      if (!option.choices.empty()) value += fmt::format("({})", fmt::join(option.choices, " "));
    }
    const std::string help = replaced(option.help, '\'', "'\\''");
    if (is_positional(option)) {
      text += fmt::format(" \\\n  '{}'", value);
    } else {
      const std::string names =
          has_short_name(option) ? fmt::format("{{{}}}", option.name) : option.name;
      text += fmt::format(" \\\n  {}'[{}]{}'", names, help, value);
    }
  }
  return text + "\n";
}

std::string fish_completion(const std::string& name, const std::vector<Option>& options) {
  std::string text;
  if (std::ranges::none_of(options, is_positional)) text = fmt::format("complete -c {} -f\n", name);
  for (const Option& option : options) {
    if (is_positional(option)) continue;
    text += fmt::format("complete -c {} -l {} -d '{}'", name, long_name(option).substr(2),
                        replaced(option.help, '\'', "\\'"));
    if (has_short_name(option)) text += fmt::format(" -s {}", option.name[1]);
    if (!option.value.empty()) text += takes_file(option) ? " -r -F" : " -x";
    if (!option.choices.empty()) text += fmt::format(" -a '{}'", fmt::join(option.choices, " "));
    text += "\n";
  }
  return text;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> key_table(const Program& program) {
  std::vector<std::pair<std::string, std::string>> table{
      {"arrows, h j k l, drag", "Orbit"},
      {"w a s d, right drag", "Pan"},
      {"+ -, wheel", "Zoom"},
      {"space", program.is_viewer ? "Spin or stop" : "Pause or go on"},
      {"[ ]", "Slower, faster"},
  };
  for (const KeyBinding& binding : program.keys) {
    if (binding.help.empty()) continue;
    table.emplace_back(fmt::format("{}", fmt::join(binding.keys, " ")), binding.help);
  }
  if (program.describe_point) table.emplace_back("click", "Describe the point");
  table.insert(table.end(), {{"g", "Next glyphs"},
                             {"c", "Next palette"},
                             {"r", "Reset the view"},
                             {"i", "Status line"},
                             {"?", "Help"},
                             {"Ctrl-L", "Repaint"},
                             {"Ctrl-Z", "Suspend"},
                             {"q, Esc, Ctrl-C", "Quit"}});
  return table;
}

std::string help_text(const Program& program, const Groups& groups) {
  constexpr std::size_t indent = 24;
  std::string text = fmt::format("Usage: {} [OPTION]...", program.name);
  for (const Option& option : program.options) {
    if (is_positional(option)) text += " " + option.name;
  }
  text += fmt::format("\n{}\n", program.summary);
  for (const auto& [title, options] : groups) {
    if (!options.empty()) text += fmt::format("\n{}:\n", title);
    for (const Option& option : options) {
      text += fmt::format("  {:{}} {}\n", usage_of(option), indent - 3,
                          wrapped(help_of(option), indent));
    }
  }
  text += "\nPress ? while it runs to see the keys.\n";
  if (!program.examples.empty()) text += "\nExamples:\n";
  for (const auto& [command, purpose] : program.examples) {
    text += fmt::format("  {}\n      {}\n", command, purpose);
  }
  return text;
}

std::string manual_part(const std::string& part, const Program& program, const Groups& groups) {
  parse_choice(part, {"options", "keys", "examples", "bash", "zsh", "fish"});
  if (part == "options") return roff_options(groups);
  std::string text;
  if (part == "keys") {
    for (const auto& [keys, help] : key_table(program)) text += roff_item(keys, help);
    return text;
  }
  if (part == "examples") {
    for (const auto& [command, purpose] : program.examples) text += roff_item(command, purpose);
    return text;
  }
  std::vector<Option> options;
  for (const OptionGroup& group : groups) {
    options.insert(options.end(), group.options.begin(), group.options.end());
  }
  if (part == "bash") return bash_completion(program.name, options);
  return part == "zsh" ? zsh_completion(program.name, options)
                       : fish_completion(program.name, options);
}

}  // namespace cell3d
