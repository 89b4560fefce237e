// The particles that are drawn one by one.
//
// A dot crosses a cell in about a frame, and one that shows in a cell for a single frame reads as
// static. So each is a short streak, back to where it was a frame ago.
#include <cmath>

#include "raster/line.hpp"
#include "scenes/saturn/painters.hpp"

namespace cell3d::saturn {
namespace {

constexpr double streak_seconds = 0.04;
constexpr double longest_streak = 2;  // in dots
constexpr double full_opening = 0.3;  // the sine of the angle from which all are shown

bool is_shadowed(const System& system, const Vec3& point) {
  const double ahead = -glm::dot(point, system.way_to_sun());
  return ahead > 0 && ahead * ahead > glm::dot(point, point) - 1;
}

}  // namespace

std::vector<glm::ivec2> find_ring_dots(const Stage& stage, const Particles& particles,
                                       double time) {
  const Camera& camera = stage.camera;
  const Canvas& canvas = stage.canvas;
  const int pen = canvas.viewport().pen;
  const Viewport grid{canvas.width() / pen, canvas.height() / pen};
  // Nearly edge-on they would crowd into a flickering line, so fewer are shown.
  const double shown_share = std::abs(camera.eye_from_model()[1].z) / full_opening;
  std::vector<glm::ivec2> dots;
  for (const Particles::Band& band : particles.bands) {
    const Mat3 turn = rotation_y(-angle_at(time, band.period));
    const Mat3 turn_before = rotation_y(-angle_at(time - streak_seconds, band.period));
    for (std::size_t i = band.first; i < band.first + band.count; ++i) {
      // A loop's particles take each other's places, so there a band is shown or not as a whole.
      const std::size_t number = particles.recipe.loops ? band.first : i;
      if (std::fmod(static_cast<double>(number) * std::numbers::phi, 1) >= shown_share) continue;
      const Vec3 start = Vec3(particles.x[i], 0, particles.z[i]) * Particles::length_unit;
      const Vec3 stretch(1, 1, particles.stretch[i] * Particles::stretch_unit);
      const Vec3 now = turn * start * stretch;
      if (!camera.faces(now)) continue;
      const ScreenPoint head = camera.project(now);
      if (!canvas.contains(head.x, head.y) || (stage.shadows && is_shadowed(stage.system, now)))
        continue;
      const Vec3 before = turn_before * start * stretch;
      const ScreenPoint tail = camera.faces(before) ? camera.project(before) : head;
      const Vec2 from = Vec2(head.x, head.y) / (1.0 * pen);
      const Vec2 way = Vec2(tail.x, tail.y) / (1.0 * pen) - from;
      const Vec2 to = from + way * std::min(1.0, longest_streak / (glm::length(way) + 1e-9));
      for (LineWalk walk(grid, {from.x, from.y}, {to.x, to.y}); !walk.done(); walk.step()) {
        const glm::ivec2 dot = pen * glm::ivec2(walk.x(), walk.y());
        // The sample beside a dot has the depth of the bodies, and never of the axes.
        if (head.depth < canvas.depth_at(dot.x + 1, dot.y) && canvas.contains(dot.x, dot.y))
          dots.push_back(dot);
      }
    }
  }
  return dots;
}

void draw_ring_dots(const Stage& stage, std::span<const glm::ivec2> dots) {
  const Palette& palette = stage.palette;
  const Rgb color =
      palette.on_dark() ? mix(palette.at(1), white, 0.6) : mix(palette.at(0), black, 0.5);
  for (const glm::ivec2& dot : dots)
    stage.canvas.set(dot.x, dot.y, {color, 1, Mark::particle, true});
}

}  // namespace cell3d::saturn
