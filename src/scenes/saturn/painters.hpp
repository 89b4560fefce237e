// The parts of the picture. The rings come last, since they let what is behind show through.
#pragma once

#include "scenes/saturn/particles.hpp"
#include "support/parallel.hpp"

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

/// Calls `paint(top, bottom)` for bands of a window's rows, on several threads if it is large. A
/// vector may run on into the next row, so bands that touch are never painted at once.
inline void paint_bands(const Camera::Bounds& window, const std::function<void(int, int)>& paint) {
  constexpr std::size_t samples_per_thread = 300'000;
  constexpr int bands_per_thread = 4;
  const int rows = std::max(window.bottom - window.top, 0);
  const int threads =
      threads_for(1UL * rows * std::max(window.right - window.left, 0), samples_per_thread);
  if (threads <= 1) return paint(window.top, window.bottom);
  const int pairs = threads * bands_per_thread;
  const auto edge = [&](int band) { return window.top + rows * band / (2 * pairs); };
  for (const int half : {0, 1}) {
    parallel_for(pairs, threads, [&](int pair, int /*thread*/) {
      paint(edge(2 * pair + half), edge(2 * pair + half + 1));
    });
  }
}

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
