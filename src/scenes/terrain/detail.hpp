#pragma once

#include "cell3d/geometry/camera.hpp"
#include "scenes/terrain/ground.hpp"

namespace cell3d {

struct Detail {
  int stride;       ///< Points from one vertex to the next.
  double line_gap;  ///< The least distance between grid lines, in the scene's units.
};

/// As much detail as the screen can show at `scale` samples to a unit.
Detail choose_detail(const Ground& ground, const Viewport& viewport, double scale, bool is_wire);

}  // namespace cell3d
