#include "scenes/saturn/particles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "scenes/saturn/random.hpp"
#include "support/parallel.hpp"

namespace cell3d::saturn {
namespace {

constexpr std::size_t particles_made_per_thread = 200'000;
constexpr std::size_t largest_band = 1 << 16;  // so that threads share the work evenly

// A band's share of its zone's area runs from `from` to `to`.
struct Plan {
  const Zone* zone;
  double from, to;
  long repeats;
};

double radius_at(const Zone& zone, double share) {
  return std::sqrt(glm::mix(zone.inner.x * zone.inner.x, zone.outer.x * zone.outer.x, share));
}

// The k for which a whole number of k-ths comes nearest to `turns`; the least that is near enough.
long repeats_for(double turns, long most) {
  const auto error = [turns](long k) {
    const auto parts = static_cast<double>(k);
    return std::abs(std::round(turns * parts) / parts - turns);
  };
  long best = 1;
  for (long k = 2; k <= most && error(best) > 0.002; ++k) {
    if (error(k) < error(best)) best = k;
  }
  return best;
}

std::int16_t fixed(double value, double unit) {
  return static_cast<std::int16_t>(value / unit + std::copysign(0.5, value));
}

// Particles step evenly outward, and round by the golden angle, like a sunflower's seeds. Every
// sample then gets very nearly its share. At random, the counts would flicker by their square root.
void fill(Particles& particles, const Particles::Band& band, const Plan& plan, bool is_circular) {
  const Vec3 start = random_triple(particles.recipe.seed, band.first);
  const auto fraction = [](double value) { return value - std::floor(value); };
  for (std::size_t i = 0; i < band.count; ++i) {
    const std::size_t place = i / plan.repeats;
    const auto step = static_cast<double>(place);
    const Vec3 spread(
        (step + start.x) * static_cast<double>(plan.repeats) / static_cast<double>(band.count),
        fraction(start.y + step * std::numbers::sqrt2),
        fraction(start.z + step * std::numbers::phi));
    const double share = glm::mix(plan.from, plan.to, spread.x);
    Vec2 radii(radius_at(*plan.zone, share));
    if (!is_circular) radii = glm::mix(plan.zone->inner, plan.zone->outer, Vec2(share, spread.y));
    const double turns =
        (spread.z + static_cast<double>(i % plan.repeats)) / static_cast<double>(plan.repeats);
    const auto phase = static_cast<float>(2 * std::numbers::pi * turns);
    particles.x[band.first + i] = fixed(radii.x * std::cos(phase), Particles::length_unit);
    particles.z[band.first + i] = fixed(radii.x * std::sin(phase), Particles::length_unit);
    particles.stretch[band.first + i] = fixed(radii.y / radii.x, Particles::stretch_unit);
  }
}

}  // namespace

Particles::Particles(const Recipe& wanted) : recipe(wanted) {
  const System& system = System::of(recipe.rings);
  std::vector<Plan> plans;
  double before = 0;  // the particles due to the zones so far
  for (const Zone& zone : system.zones) {
    const double due = static_cast<double>(recipe.count) * zone.area() * zone.optical_depth /
                       system.cross_section();
    const int parts = static_cast<int>(due / largest_band) + 1;
    for (int part = 0; part < parts; ++part) {
      Plan plan{&zone, 1.0 * part / parts, (part + 1.0) / parts, 1};
      long size = std::lround(before + due * plan.to) - static_cast<long>(count);
      double period = system.period(radius_at(zone, (plan.from + plan.to) / 2));
      if (recipe.loops) {
        if (size < std::min(6L, recipe.count / 20)) continue;  // too few to repeat often
        plan.repeats = repeats_for(loop_seconds / period, std::min(size, 64L));
        size -= size % plan.repeats;  // the next band takes the rest
        const auto k = static_cast<double>(plan.repeats);
        period = loop_seconds * k / std::round(loop_seconds / period * k);
      }
      bands.push_back({count, static_cast<std::size_t>(size), period});
      plans.push_back(plan);
      count += size;
    }
    before += due;
  }

  for (auto* values : {&x, &z, &stretch}) values->resize(count + Canvas::slack);
  parallel_for(
      static_cast<int>(bands.size()), threads_for(count, particles_made_per_thread),
      [&](int i, int /*thread*/) { fill(*this, bands[i], plans[i], system.is_keplerian); });
}

}  // namespace cell3d::saturn
