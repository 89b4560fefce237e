#pragma once

#include "cell3d/cells/palette.hpp"
#include "cell3d/raster/canvas.hpp"

namespace cell3d {

/// A circle of radius `tube`, centred `ring` from the y axis and revolved about it.
struct Torus {
  double tube;
  double ring;
  Vec3 to_lamp;  ///< A unit vector.
};

/// Draws a torus that is wholly in front of the eye on an empty canvas.
void draw_torus(Canvas& canvas, const Camera& camera, const Torus& torus, const Palette& palette);

}  // namespace cell3d
