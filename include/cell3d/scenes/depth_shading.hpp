#pragma once

#include "cell3d/raster/canvas.hpp"

namespace cell3d {

/// Darkens each sample of a surface by how much nearer its neighbours are, which is known as
/// eye-dome lighting. It needs only the z-buffer, so call it last in any scene's `draw`.
///
/// A slope away from the eye of up to `free_slope` costs nothing. Give 0 for an unlit cloud, which
/// gets its whole shape from this. The default marks only the creases of a surface that is lit.
void shade_by_depth(Canvas& canvas, const Camera& camera, double free_slope = 1.5);

}  // namespace cell3d
