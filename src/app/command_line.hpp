#pragma once

#include "app/settings.hpp"

namespace cell3d {

/// Sets the options from the arguments. If those only ask for text, such as --help, returns it.
/// Throws std::invalid_argument for bad usage.
std::optional<std::string> parse_command_line(const Program& program, Settings& settings, int argc,
                                              char** argv);

}  // namespace cell3d
