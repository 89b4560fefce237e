#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/command_line.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

bool takes_file(const Option& option) { return option.value.ends_with("FILE"); }
bool has_short_name(const Option& option) { return long_name(option) != option.name; }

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
      text += fmt::format(" \\\n  '{}{}'", option.name.ends_with("...") ? "*" : "", value);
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

std::string completion_script(const std::string& shell, const std::string& name,
                              const std::vector<Option>& options) {
  if (shell == "bash") return bash_completion(name, options);
  return shell == "zsh" ? zsh_completion(name, options) : fish_completion(name, options);
}

}  // namespace cell3d
