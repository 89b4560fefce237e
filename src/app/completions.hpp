#pragma once

#include "cell3d/app/option.hpp"

namespace cell3d {

/// `shell` is `bash`, `zsh` or `fish`, and `name` is the program's.
std::string completion_script(const std::string& shell, const std::string& name,
                              const std::vector<Option>& options);

}  // namespace cell3d
