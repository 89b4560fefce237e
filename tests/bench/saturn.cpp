// 16 million particles against the plain formula: a sine and a cosine each, on one thread.
#include "cell3d/scenes/saturn.hpp"

#include <cmath>

#include "bench/bench.hpp"
#include "scenes/saturn/particles.hpp"

namespace bench {
namespace {

constexpr long count = 16'000'000;

double plain_formula(const Camera& camera) {
  struct Particle {
    float a, b, phase, omega;
  };
  using cell3d::saturn::Particles;
  const Particles stored({.count = count, .seed = 1});
  std::vector<Particle> particles;
  for (const Particles::Band& band : stored.bands) {
    for (std::size_t i = band.first; i < band.first + band.count; ++i) {
      const auto radius =
          static_cast<float>(std::hypot(stored.x[i], stored.z[i]) * Particles::length_unit);
      particles.push_back({radius, radius, static_cast<float>(std::atan2(stored.z[i], stored.x[i])),
                           static_cast<float>(glm::radians(360 / band.period))});
    }
  }
  const glm::mat4 clip_from_model(camera.clip_from_model());
  std::vector<std::uint32_t> bins;
  return wall_per_frame(3, [&](int frame) {
    bins.assign(1UL * usual_size.columns * usual_size.rows, 0);
    for (const Particle& particle : particles) {
      const float angle = particle.phase + particle.omega * static_cast<float>(frame) / 25;
      const glm::vec4 clip = clip_from_model[0] * (particle.a * std::cos(angle)) +
                             clip_from_model[2] * (particle.b * std::sin(angle)) +
                             clip_from_model[3];
      const glm::ivec2 cell(glm::vec2(clip) * (1 / clip.w));
      if (cell.x >= 0 && cell.x < usual_size.columns && cell.y >= 0 && cell.y < usual_size.rows) {
        ++bins[cell.y * usual_size.columns + cell.x];
      }
    }
  });
}

}  // namespace

void saturn() {
  Saturn scene;
  scene.settings.particles = count;
  const double plain = plain_formula(scene.camera(Style().viewport(usual_size), {0, scene.home()}));
  const double ours = wall_per_frame(40, whole_frames(scene, {}, usual_size));
  fmt::print(
      "Wall time a frame, 16M particles at 200x50\n"
      "plain formula, binning only {:.1f} ms; ours, whole frame {:.2f} ms ({:.0f} fps); ratio "
      "{:.1f}\n",
      1e3 * plain, 1e3 * ours, 1 / ours, plain / ours);
}

}  // namespace bench
