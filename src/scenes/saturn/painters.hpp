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
  double haze;  ///< How strong the rings are under dots, from 0 to 1.
};

void draw_stars(const Stage& stage, const View& view, std::uint64_t seed);
void draw_axes(const Stage& stage);
void draw_planet(const Stage& stage, double degrees_turned, double zoom);
void draw_titan(const Stage& stage, const Vec3& centre);
/// From the particles' counts or, with none, from the density that endless particles would have.
void draw_rings(const Stage& stage, const Bins* bins);

/// The dots of the few particles that the eye can follow round, over rings that are a haze. Find
/// them before that haze fills the z-buffer, and draw them after.
std::vector<glm::ivec2> find_ring_dots(const Stage& stage, const Particles& particles, double time);
void draw_ring_dots(const Stage& stage, std::span<const glm::ivec2> dots);

}  // namespace cell3d::saturn
