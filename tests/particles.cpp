// The rings' particles: where they lie, how they orbit and how they are counted.
#include <numbers>
#include <numeric>
#include <ranges>

#include "support/checks.hpp"
#include "support/rings.hpp"

using namespace cell3d;
using namespace cell3d::saturn;
using doctest::Approx;
using testing::radius_in_km;

namespace {

std::vector<long> binned(const Particles& particles, const Camera& camera, double time,
                         int threads = 1) {
  Bins bins;
  bins.count(particles, camera, time, threads);
  const int width = camera.viewport().width;
  std::vector<long> counts(1UL * width * camera.viewport().height);
  long* count = counts.data();
  for (int y = 0; y < camera.viewport().height; ++y) {
    const auto* const near = &bins.row(Bins::near_side, y)[0];
    const auto* const far = &bins.row(Bins::far_side, y)[0];
    for (int x = 0; x < width; ++x) *count++ = near[x] + far[x];
  }
  return counts;
}

std::vector<long> by_plain_formula(const Particles& particles, const Camera& camera, double time) {
  const Canvas canvas(camera.viewport());
  std::vector<long> counts(1UL * canvas.width() * canvas.height());
  for (const Particles::Band& band : particles.bands) {
    for (std::size_t i = band.first; i < band.first + band.count; ++i) {
      const double a = std::hypot(particles.x[i], particles.z[i]) * Particles::length_unit;
      const double b = a * particles.stretch[i] * Particles::stretch_unit;
      const double angle =
          std::atan2(particles.z[i], particles.x[i]) + 2 * std::numbers::pi * time / band.period;
      const Vec3 point(a * std::cos(angle), 0, b * std::sin(angle));
      const ScreenPoint seen = camera.project(point);
      if (camera.faces(point) && canvas.contains(seen.x, seen.y)) {
        ++counts[static_cast<int>(seen.y) * canvas.width() + static_cast<int>(seen.x)];
      }
    }
  }
  return counts;
}

long total_difference(const std::vector<long>& a, const std::vector<long>& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0L, std::plus(),
                               [](long x, long y) { return std::abs(x - y); });
}

}  // namespace

TEST_CASE("the kernel agrees with the plain formula, and alike on every target and thread count") {
  for (const auto rings : {Saturn::Rings::real, Saturn::Rings::classic}) {
    const Particles particles({rings, 100'003, 5});
    CHECK(particles.count == 100'003);
    // The second eye is among the rings, with particles behind it.
    for (const double distance : {12.0, 1.6}) {
      const Camera camera({97, 41}, {20, 15, 10}, {distance, 18});
      const auto expected = by_plain_formula(particles, camera, 1234.5);
      const auto counts = binned(particles, camera, 1234.5);
      CHECK(std::reduce(expected.begin(), expected.end()) > 20'000);
      CHECK(total_difference(counts, expected) < 20);  // floats put a few over a border
      testing::on_every_target([&] {
        for (const int threads : {1, 2, 5})
          CHECK(binned(particles, camera, 1234.5, threads) == counts);
      });
    }
  }
}

TEST_CASE("periods follow Kepler's third law in the real rings, and are one in the classic") {
  const Particles real({.count = 1'000'000});
  const Particles::Band& inner = real.bands.front();
  const Particles::Band& outer = real.bands.back();
  CHECK(outer.period / inner.period ==
        Approx(std::pow(radius_in_km(real, outer.first) / radius_in_km(real, inner.first), 1.5))
            .epsilon(0.002));
  const Particles classic({Saturn::Rings::classic, 10'000});
  CHECK(classic.bands.front().period == classic.bands.back().period);
}

TEST_CASE("particles lie as thick as the rings' optical depths, with the gaps in their places") {
  const Particles particles({.count = 2'000'000});
  const auto density = [&](double from, double to) {
    long count = 0;
    for (std::size_t i = 0; i < particles.count; ++i) {
      const double radius = radius_in_km(particles, i);
      count += radius >= from && radius < to ? 1 : 0;
    }
    return static_cast<double>(count) / (to * to - from * from);
  };
  const double unit = density(92'000, 117'550) / 2;
  CHECK(density(74'500, 91'950) / unit == Approx(0.15).epsilon(0.005));
  CHECK(density(117'590, 122'150) / unit == Approx(0.1).epsilon(0.005));
  CHECK(density(133'200, 133'400) / unit == Approx(0.7).epsilon(0.05));
  CHECK(density(133'415, 133'725) == 0);  // the Encke Gap
  CHECK(density(133'740, 133'940) / unit == Approx(0.7).epsilon(0.05));
  CHECK(density(136'790, 139'900) == 0);
  CHECK(density(140'100, 140'300) > 0);
}

TEST_CASE("one sample can count all 64 million particles") {
  const Particles particles({.count = Saturn::most_particles});
  CHECK(binned(particles, Camera({1, 1}, {}, {.scale = 0.01}), 0, 2).front() == 64'000'000);
}

TEST_CASE("looping rings arrive where they began, at nearly their true speeds") {
  const Camera camera({80, 24}, {.pitch = 40}, {12, 15});
  for (const long count : {4000, 300'000}) {
    const Particles particles({.count = count, .loops = true});
    CHECK(total_difference(binned(particles, camera, loop_seconds), binned(particles, camera, 0)) <
          count / 100);
    for (const Particles::Band& band : particles.bands) {
      const double kepler = 7.9 * 1.2 * std::pow(radius_in_km(particles, band.first) / 91'975, 1.5);
      CHECK(band.period == Approx(kepler).epsilon(0.09));
    }
  }
}

TEST_CASE("bins are numbered exactly on the largest canvas") {
  const Particles particles({.count = 20'000});
  const Camera camera({4000, 4000, 1}, {.pitch = 80}, {12, 800});
  CHECK(total_difference(binned(particles, camera, 5), by_plain_formula(particles, camera, 5)) <
        100);
}

TEST_CASE("the B ring has ringlets, in the density of its particles") {
  const Particles particles({.count = 1'000'000});
  std::array<double, 25> densities{};  // a thousand km each
  for (std::size_t i = 0; i < particles.count; ++i) {
    const double radius = radius_in_km(particles, i);
    if (radius > 92'200 && radius < 117'200)
      densities[static_cast<int>((radius - 92'200) / 1000)] += 1 / radius;
  }
  CHECK(std::ranges::max(densities) > 1.8 * std::ranges::min(densities));
}
