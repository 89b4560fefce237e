#pragma once

#include <span>

#include "cell3d/raster/mesh.hpp"

namespace cell3d {

/// Adds the triangles that fill a polygon of the mesh's vertices, which need not be convex.
void add_triangles(Mesh& mesh, std::span<const unsigned> polygon);

}  // namespace cell3d
