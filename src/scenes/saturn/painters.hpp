// The parts of the picture. The rings come last, since they let what is behind show through.
#pragma once

#include "scenes/saturn/particles.hpp"

namespace cell3d::saturn {

struct Stage {
  Canvas& canvas;
  const Camera& camera;
  const Palette& palette;
  const System& system;
  bool has_own_palette;  ///< With any other, Titan too takes its colour from the palette.
  bool shadows;
  /// The area that one particle covers, and how fully all of them make up the rings, from 0 to 1.
  double particle_area;
  double ring_fullness;
};

void draw_stars(const Stage& stage, const View& view, std::uint64_t seed);
void draw_axes(const Stage& stage);
void draw_planet(const Stage& stage, double degrees_turned);
void draw_titan(const Stage& stage, const Vec3& centre);
void draw_rings(const Stage& stage, const Bins& bins);

}  // namespace cell3d::saturn
