#include "cell3d/scenes/saturn.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "scenes/saturn/painters.hpp"
#include "support/parallel.hpp"

namespace cell3d {
namespace {

using namespace saturn;

constexpr double eye_distance = 12;
constexpr double nearest_eye = 1.6;  // among the rings, but never inside the planet
constexpr long most_by_default = 4'000'000;
constexpr double largest_particle = 0.012;
constexpr std::size_t particles_per_thread = 500'000;

// Particles for each square of the planet's radius, when that is one sample: few enough that their
// motion shows, and enough that the rings do.
double density_for(const GlyphTraits& glyphs, double radius) {
  constexpr double for_ramp = 36;
  constexpr double for_dots = 14;
  constexpr double for_dots_over_haze = 2.5;
  constexpr double for_halves = 240;
  constexpr double least_for_blocks = 24, most_for_blocks = 64;
  constexpr double usual_blocks_count = 250'000;
  if (glyphs.has_dots) return glyphs.is_fitted ? for_dots_over_haze : for_dots;
  if (!glyphs.is_fitted) return glyphs.fills ? for_halves : for_ramp;
  return std::clamp(usual_blocks_count / (radius * radius), least_for_blocks, most_for_blocks);
}

long suitable_count(const Viewport& viewport, double zoom) {
  // The picture is about 5 of the planet's radii wide and 2.5 tall.
  const double radius = std::min(viewport.width / 5.0, viewport.height * viewport.aspect / 2.5);
  const double count = density_for(viewport.glyphs, radius) * radius * radius / viewport.aspect;
  const long fitted = std::lround(count / 100 + 1) * 100;
  // In steps, since each change of count makes new particles.
  const long doublings = std::max(0L, std::lround(std::log2(zoom)));
  return std::min(fitted << 2 * doublings, std::max(fitted, most_by_default));
}

// A dot is one bin. Shades take larger bins where there are too few particles to fill the samples.
int bin_size(const Camera& camera, std::size_t particles) {
  const Viewport& viewport = camera.viewport();
  if (viewport.glyphs.has_dots || !viewport.glyphs.is_fitted) return viewport.pen;
  const double per_sample = static_cast<double>(particles) / (camera.scale() * camera.scale());
  return per_sample > 12 ? 1 : per_sample > 3 || particles < 1'000'000 ? 2 : 4;
}

}  // namespace

struct Saturn::State {
  Particles particles;
  Bins bins;
};

Saturn::Saturn() : state_(std::make_unique<State>()) {}
Saturn::~Saturn() = default;

long Saturn::particle_count() const { return state_->particles.recipe.count; }

Camera Saturn::camera(const Viewport& viewport, const Shot& shot) const {
  const System& system = System::of(settings.rings);
  const Mat3 world_from_eye = glm::transpose(shot.view.eye_from_world());
  std::vector<Vec3> outline;
  for (int degrees = 0; degrees < 360; degrees += 6) {
    const Vec2 way(std::cos(glm::radians(1.0 * degrees)), std::sin(glm::radians(1.0 * degrees)));
    const Vec2 rim = way * system.zones.back().outer;
    outline.emplace_back(rim.x, 0, rim.y);
    outline.push_back(world_from_eye * Vec3(way, 0));
    outline.push_back(titan_position(system, degrees) * (1 + titan_radius / system.titan_distance));
  }
  Lens lens = fit_points(viewport, shot.view, outline, eye_distance);
  // Zooming in flies towards the planet, and only then lengthens the lens.
  lens.distance = std::clamp(eye_distance / shot.view.zoom, nearest_eye, eye_distance);
  return {viewport, shot.view, lens};
}

void Saturn::draw(Canvas& canvas, const Camera& camera, const Shot& shot, const Palette& palette) {
  const Particles::Recipe recipe{
      settings.rings,
      settings.particles.value_or(suitable_count(canvas.viewport(), shot.closest_zoom())),
      settings.seed, shot.loop_start.has_value()};
  Particles& particles = state_->particles;
  if (particles.recipe != recipe) {
    particles = {};  // before the new ones take their memory
    particles = Particles(recipe);
  }
  const double time =
      shot.loop_start ? angle_at(shot.time, loop_seconds) / 360 * loop_seconds : shot.time;
  state_->bins.count(particles, camera, time, threads_for(particles.count, particles_per_thread),
                     bin_size(camera, particles.count));

  const System& system = System::of(settings.rings);
  const auto count = static_cast<double>(particles.count);
  const double area = std::min(system.cross_section() / std::max(count, 1.0), largest_particle);
  const Stage stage{canvas,
                    camera,
                    palette,
                    system,
                    palette.name() == this->palette(),
                    settings.shadows,
                    area,
                    area * count / system.cross_section()};
  if (settings.stars) draw_stars(stage, shot.view, settings.seed);
  if (settings.axes) draw_axes(stage);
  draw_planet(stage, angle_at(time, 10 * hour));
  // Titan takes two loops to go round, so in a recording of one it must hurry from where it starts.
  const double hurry = shot.time - shot.loop_start.value_or(shot.time);
  draw_titan(stage, titan_position(system, angle_at(shot.time + hurry, 2 * loop_seconds)));
  draw_rings(stage, state_->bins);
}

}  // namespace cell3d
