// Which parts of a map to draw, and how finely.
#pragma once

#include "cell3d/geometry/camera.hpp"
#include "heightmap/lattice.hpp"
#include "scenes/terrain/ground.hpp"

namespace cell3d {

struct Detail {
  int stride;       ///< Points from one vertex to the next.
  double line_gap;  ///< The least distance between grid lines, in the scene's units.
};

/// As much detail as the screen can show at `scale` samples to a unit.
Detail choose_detail(const Ground& ground, const Viewport& viewport, double scale, bool is_wire);

/// The patches of a lattice that may show on the screen; none if there are more than `most`.
/// Unless the ground is `see_through`, the far side of a globe is left out.
std::optional<std::vector<glm::ivec2>> cull_patches(const Lattice& lattice, const Pyramid& pyramid,
                                                    const Ground& ground, const Camera& camera,
                                                    bool see_through, std::size_t most);

}  // namespace cell3d
