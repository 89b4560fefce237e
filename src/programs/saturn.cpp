#include "cell3d/scenes/saturn.hpp"

#include "cell3d/app/program.hpp"

namespace cell3d {
namespace {

std::vector<Option> options(Saturn& saturn) {
  Saturn::Settings& settings = saturn.settings;
  const auto step_particles = [&](int by) {
    const long count = settings.particles.value_or(saturn.particle_count());
    settings.particles = by < 0 ? count / 2 : std::clamp(2 * count, 1L, Saturn::most_particles);
  };
  return {
      count_option("--particles", "From 0 to 64M; by default, what suits the screen",
                   settings.particles, {0, Saturn::most_particles})
          .with_keys("<>", "Fewer, more particles", step_particles)
          .common(),
      choice_option("--rings", "The ring model", settings.rings, {"real", "classic"})
          .with_keys("m", "Real or classic rings")
          .common(),
      count_option("--seed", "Choose other particles and stars", settings.seed, {0, 4294967295}),
      toggle_option("--no-shadows", "Let the sun shine through planet and rings", settings.shadows)
          .with_keys("o", "Shadows"),
      flag_option("--no-stars", "Leave out the stars", settings.stars, false),
      toggle_option("--axes", "Show the axes and the ring plane's grid", settings.axes)
          .with_keys("x", "Axes and ring plane"),
  };
}

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) {
  cell3d::Saturn saturn;
  const cell3d::Program program{
      .name = "saturn",
      .summary = "Show Saturn, Titan and rings of particles in the terminal.",
      .open = [&] { return &saturn; },
      .options = cell3d::options(saturn),
      .examples =
          {
              {"saturn --glyphs blocks --particles 16M", "Smooth rings of 16 million"},
              {"saturn --particles 300 --pitch 90", "Watch inner particles overtake outer ones"},
              {"saturn --rings classic --axes", "Two stretched rings, with the axes"},
              {"saturn -o saturn.cast", "Record one seamless loop for asciinema"},
          },
      .version = CELL3D_VERSION,
  };
  return cell3d::run(program, argc, argv);
}
