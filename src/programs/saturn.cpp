#include "cell3d/scenes/saturn.hpp"

#include <fmt/format.h>

#include "cell3d/app/program.hpp"

namespace cell3d {
namespace {

std::vector<Option> options(Saturn::Settings& settings) {
  return {
      {"--particles", "N", "How many, from 0 to 64M; by default, a number that suits the screen",
       [&](const std::string& text) {
         settings.particles = parse_count(text, {0, Saturn::most_particles});
       }},
      choice_option("--rings", "The ring model", settings.rings, {"real", "classic"}),
      {"--seed", "N", "Choose other particles and stars",
       [&](const std::string& text) {
         settings.seed = parse_count(text, {0, 4294967295});
       }},
      flag_option("--no-shadows", "Let the sun shine through planet and rings", settings.shadows,
                  false),
      flag_option("--no-stars", "Leave out the stars", settings.stars, false),
      flag_option("--axes", "Show the axes and the ring plane's grid", settings.axes),
  };
}

std::vector<KeyBinding> keys(Saturn& saturn) {
  Saturn::Settings& settings = saturn.settings;
  return {
      {"<>", "Fewer, more particles",
       [&](char key, View&) {
         const long count = settings.particles.value_or(saturn.particle_count());
         settings.particles =
             key == '<' ? count / 2 : std::clamp(2 * count, 1L, Saturn::most_particles);
       }},
      {"m", "Real or classic rings",
       [&](char, View&) {
         const bool is_real = settings.rings == Saturn::Rings::real;
         settings.rings = is_real ? Saturn::Rings::classic : Saturn::Rings::real;
       }},
      {"o", "Shadows", [&](char, View&) { settings.shadows ^= true; }},
      {"x", "Axes and ring plane", [&](char, View&) { settings.axes ^= true; }},
  };
}

Status status(const Saturn& saturn) {
  const Saturn::Settings& settings = saturn.settings;
  return {"saturn",
          fmt::format(" --particles {}{}{}{}", saturn.particle_count(),
                      settings.rings == Saturn::Rings::real ? "" : " --rings classic",
                      settings.shadows ? "" : " --no-shadows", settings.axes ? " --axes" : "")};
}

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) {
  cell3d::Saturn saturn;
  const cell3d::Program program{
      .name = "saturn",
      .summary = "Show Saturn, Titan and rings of particles in the terminal.",
      .open = [&] { return &saturn; },
      .options = cell3d::options(saturn.settings),
      .keys = cell3d::keys(saturn),
      .examples =
          {
              {"saturn --glyphs blocks --particles 16M", "Smooth rings of 16 million particles"},
              {"saturn --particles 300 --pitch 90", "Watch inner particles overtake outer ones"},
              {"saturn --rings classic --axes", "Two stretched rings, with the axes"},
              {"saturn -o saturn.cast", "Record one seamless loop for asciinema"},
          },
      .status = [&](const cell3d::Palette&) { return cell3d::status(saturn); },
  };
  return cell3d::run(program, argc, argv);
}
