#pragma once

#include "models/import.hpp"

namespace cell3d {

/// Cuts away what textures leave clear, as round a leaf, and then drops the textures' alpha.
void cut_holes(Import& model);

}  // namespace cell3d
