// The command line, and its description for people and for shells.
#pragma once

#include "app/settings.hpp"

namespace cell3d {

/// Sets the options from the arguments. If those only ask for text, such as --help, returns it.
/// Throws std::invalid_argument for bad usage.
std::optional<std::string> parse_command_line(const Program& program, Settings& settings, int argc,
                                              char** argv);

std::string help_text(const Program& program, const std::vector<OptionGroup>& groups);

/// `options`, `keys` or `examples` as roff, or the completion script for `bash`, `zsh` or `fish`.
std::string manual_part(const std::string& part, const Program& program,
                        const std::vector<OptionGroup>& groups);

/// `shell` is `bash`, `zsh` or `fish`, and `name` is the program's.
std::string completion_script(const std::string& shell, const std::string& name,
                              const std::vector<Option>& options);

}  // namespace cell3d
