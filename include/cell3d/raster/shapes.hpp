// Points, lines and polygons in model space: clipped, projected and z-tested.
#pragma once

#include <span>

#include "cell3d/raster/canvas.hpp"

namespace cell3d {

void draw_point(Canvas& canvas, const Camera& camera, const Vec3& point, const Sample& sample);
void draw_segment(Canvas& canvas, const Camera& camera, const Vec3& from, const Vec3& to, Rgb color,
                  bool is_insistent = false);
/// `corners` must be convex and flat.
void draw_polygon(Canvas& canvas, const Camera& camera, std::span<const Vec3> corners,
                  const Sample& sample);

}  // namespace cell3d
