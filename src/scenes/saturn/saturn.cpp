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
constexpr long most_dots = 40'000;
constexpr double steady_per_sample = 24;  // particles for each square of a sample's side
constexpr double usual_haze = 0.46;
constexpr double largest_particle = 0.012;
constexpr std::size_t particles_per_thread = 500'000;

// Particles for each square of the planet's radius, when that is one sample: few enough that their
// motion shows, and enough that the rings do.
double density_for(const GlyphTraits& glyphs, double radius) {
  constexpr double for_ramp = 36;
  constexpr double for_dots = 14;
  constexpr double for_halves = 240;
  constexpr double least_for_blocks = 24, most_for_blocks = 64;
  constexpr double usual_blocks_count = 250'000;
  if (glyphs.has_dots) return for_dots;
  if (!glyphs.is_fitted) return glyphs.fills ? for_halves : for_ramp;
  return std::clamp(usual_blocks_count / (radius * radius), least_for_blocks, most_for_blocks);
}

// The planet's radius in samples. The picture is about 5 of those wide and 2.5 tall.
double radius_on(const Viewport& viewport) {
  return std::min(viewport.width / 5.0, viewport.height * viewport.aspect / 2.5);
}

// A count that grows with the zoom in steps, since each change of count makes new particles.
long zoomed_count(long count, double zoom, long most) {
  const long doublings = std::max(0L, std::lround(std::log2(zoom)));
  return std::min(count << 2 * doublings, std::max(count, most));
}

long suitable_count(const Viewport& viewport, double zoom) {
  const double radius = radius_on(viewport);
  const double count = density_for(viewport.glyphs, radius) * radius * radius / viewport.aspect;
  return zoomed_count(std::lround(count / 100 + 1) * 100, zoom, most_by_default);
}

// As many as the eye can follow, which grows with the picture's width and not its area.
long suitable_dots(const Viewport& viewport, double zoom) {
  constexpr double dots_per_sample_of_radius = 0.4;
  constexpr double more_dots = 380;
  const double count = more_dots + dots_per_sample_of_radius * radius_on(viewport);
  return zoomed_count(std::lround(count / 10) * 10, zoom, most_dots);
}

void remake(Particles& particles, const Particles::Recipe& recipe) {
  if (particles.recipe == recipe) return;
  particles = {};  // before the new ones take their memory
  particles = Particles(recipe);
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
  long count = 0;
  Particles counted;  // into the bins
  Bins bins;
  Particles dots;
};

Saturn::Saturn() : state_(std::make_unique<State>()) {}
Saturn::~Saturn() = default;

long Saturn::particle_count() const { return state_->count; }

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
  // Where a cell can hold dots over a surface, a few particles are dots and the rest a haze. Unless
  // those are enough to count steadily, the haze comes straight from their density.
  const Viewport& viewport = canvas.viewport();
  const double zoom = shot.closest_zoom();
  const bool has_haze = viewport.glyphs.has_dots && viewport.glyphs.is_fitted;
  const long usual_dots = has_haze ? suitable_dots(viewport, zoom) : 0;
  const long count =
      settings.particles.value_or(has_haze ? usual_dots : suitable_count(viewport, zoom));
  const bool counts =
      !has_haze || static_cast<double>(count) >
                       steady_per_sample * std::pow(radius_on(viewport) * std::max(zoom, 1.0), 2);
  const bool loops = shot.loop_start.has_value();
  state_->count = count;
  remake(state_->counted, {settings.rings, counts ? count : 0, settings.seed, loops});
  remake(state_->dots,
         {settings.rings, std::min(count, count > 8 * usual_dots ? usual_dots : 4 * usual_dots),
          settings.seed, loops});

  const double time = loops ? angle_at(shot.time, loop_seconds) / 360 * loop_seconds : shot.time;
  const Particles& counted = state_->counted;
  if (counts) {
    state_->bins.count(counted, camera, time, threads_for(counted.count, particles_per_thread),
                       bin_size(camera, counted.count));
  }

  const System& system = System::of(settings.rings);
  const auto many = static_cast<double>(counts ? counted.count : count);
  const double area = std::min(system.cross_section() / std::max(many, 1.0), largest_particle);
  const Stage stage{.canvas = canvas,
                    .camera = camera,
                    .palette = palette,
                    .system = system,
                    .has_own_palette = palette.name() == this->palette(),
                    .shadows = settings.shadows,
                    .particle_area = area,
                    .ring_fullness = has_haze
                                         ? std::min(many / static_cast<double>(usual_dots), 1.0)
                                         : area * many / system.cross_section(),
                    // From close by, the haze opens into its particles.
                    .haze = usual_haze / std::sqrt(std::clamp(shot.view.zoom / 1.5, 1.0, 4.0))};
  if (settings.stars) draw_stars(stage, shot.view, settings.seed);
  if (settings.axes) draw_axes(stage);
  draw_planet(stage, angle_at(time, 10 * hour), zoom);
  // Titan takes two loops to go round, so in a recording of one it must hurry from where it starts.
  const double hurry = shot.time - shot.loop_start.value_or(shot.time);
  draw_titan(stage, titan_position(system, angle_at(shot.time + hurry, 2 * loop_seconds)));
  const std::vector<glm::ivec2> dots = find_ring_dots(stage, state_->dots, time);
  draw_rings(stage, counts ? &state_->bins : nullptr);
  draw_ring_dots(stage, dots);
}

}  // namespace cell3d
