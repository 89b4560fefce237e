#pragma once

#include <string>

namespace cell3d {

/// A path given from the folder of the running program, made absolute.
std::string beside_program(const std::string& relative);

}  // namespace cell3d
