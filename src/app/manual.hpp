// A program's options, keys and examples, written out for people and for shells.
#pragma once

#include "app/settings.hpp"

namespace cell3d {

std::string help_text(const Program& program, const std::vector<OptionGroup>& groups);

/// `options`, `keys` or `examples` as roff, or the completion script for `bash`, `zsh` or `fish`.
std::string manual_part(const std::string& part, const Program& program,
                        const std::vector<OptionGroup>& groups);

}  // namespace cell3d
