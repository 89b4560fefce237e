#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "cell3d/geometry/camera.hpp"
#include "cell3d/heightmap/lattice.hpp"
#include "scenes/terrain/ground.hpp"

namespace cell3d {

/// The patches of a lattice that may show on the screen; none if there are more than `most`.
/// Unless the ground is `see_through`, the far side of a globe is left out.
std::optional<std::vector<glm::ivec2>> cull_patches(const Lattice& lattice, const Pyramid& pyramid,
                                                    const Ground& ground, const Camera& camera,
                                                    bool see_through, std::size_t most);

}  // namespace cell3d
