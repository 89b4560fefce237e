// A program's options, keys and examples, written out for people and for shells.
#pragma once

#include "app/settings.hpp"

namespace cell3d {

inline bool is_positional(const Option& option) { return !option.name.starts_with('-'); }
inline std::string long_name(const Option& option) {
  return option.name.substr(option.name.find(',') + 1);
}

/// The shared keys and the program's own, each with what it does.
std::vector<std::pair<std::string, std::string>> key_table(const Program& program);

std::string help_text(const Program& program, const std::vector<OptionGroup>& groups);

/// `options`, `keys` or `examples` as roff, or the completion script for `bash`, `zsh` or `fish`.
std::string manual_part(const std::string& part, const Program& program,
                        const std::vector<OptionGroup>& groups);

}  // namespace cell3d
