#pragma once

#include "models/import.hpp"

namespace cell3d {

/// Checks what a reader gave, places its parts, measures it, and brings it within 1 of the origin.
/// Afterwards every index is in range, and every position is finite.
void assemble(Import& model);

}  // namespace cell3d
