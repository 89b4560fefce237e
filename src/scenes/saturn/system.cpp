#include "scenes/saturn/system.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scenes/saturn/random.hpp"

namespace cell3d::saturn {
namespace {

constexpr double ringlet_km = 500;
constexpr double tilt = 26.73;
constexpr double b_ring_edge = 91'975 * km;
constexpr double b_ring_period = 7.9 * hour;

// Adds a ring as ringlets, whose depths swing about its own by up to `contrast`.
void add_ring(std::vector<Zone>& zones, double from_km, double to_km, double optical_depth,
              double contrast) {
  const int count = static_cast<int>(std::ceil((to_km - from_km) / ringlet_km));
  const std::size_t first = zones.size();
  double area = 0;
  double cross_section = 0;
  for (int i = 0; i < count; ++i) {
    const double inner = std::lerp(from_km, to_km, 1.0 * i / count);
    const double outer = std::lerp(from_km, to_km, (i + 1.0) / count);
    const double swing = 0.45 * std::sin(inner / 2300 + 1) + 0.3 * std::sin(inner / 710) +
                         0.5 * (random_triple(0, zones.size()).x - 0.5);
    const Zone& zone =
        zones.emplace_back(Zone{Vec2(inner * km), Vec2(outer * km), 1 + contrast * swing});
    area += zone.area();
    cross_section += zone.area() * zone.optical_depth;
  }
  for (std::size_t i = first; i < zones.size(); ++i)
    zones[i].optical_depth *= optical_depth * area / cross_section;
}

std::vector<Zone> real_zones() {
  std::vector<Zone> zones;
  add_ring(zones, 74'491, 91'975, 0.15, 0.6);      // C
  add_ring(zones, 91'975, 117'570, 2, 0.75);       // B
  add_ring(zones, 117'570, 122'170, 0.1, 0.5);     // the Cassini Division
  add_ring(zones, 122'170, 133'407.5, 0.7, 0.35);  // A, up to the Encke Gap
  add_ring(zones, 133'732.5, 136'775, 0.7, 0.2);   // the rest of A
  add_ring(zones, 139'950, 140'450, 1, 0);         // F
  return zones;
}

System with_depths(System system) {
  system.depths.resize(static_cast<std::size_t>(system.bearings) * System::steps);
  for (int bearing = 0; bearing < system.bearings; ++bearing) {
    const double z2 = (bearing + 0.5) / system.bearings;
    const auto step_at = [&](const Vec2& radii) {
      const double radius =
          1 / std::sqrt((1 - z2) / (radii.x * radii.x) + z2 / (radii.y * radii.y));
      return system.depths.begin() + bearing * System::steps +
             step_of(radius / system.outer_radius(), System::steps);
    };
    for (const Zone& zone : system.zones)
      std::fill(step_at(zone.inner), step_at(zone.outer), zone.optical_depth);
  }
  return system;
}

Zone stretched(const Vec2& radii, double optical_depth) {
  const Vec2 offset(0.4, 0.15);
  return {radii - offset, radii + offset, optical_depth};
}

}  // namespace

const Vec3 to_sun = rotation_y(42) * rotation_x(tilt) * Vec3(0, 0, -1);

double Zone::area() const { return std::numbers::pi * (outer.x * outer.y - inner.x * inner.y); }

const System& System::of(Saturn::Rings rings) {
  if (rings == Saturn::Rings::real) {
    static const System real = with_depths({real_zones(), true, 54'364 * km, 2.56, 1});
    return real;
  }
  static const System classic =
      with_depths({{stretched({1.9, 1.35}, 1.2), stretched({2.9, 1.8}, 0.7)}, false, 1, 3.5, 128});
  return classic;
}

double System::period(double radius) const {
  return is_keplerian ? b_ring_period * std::pow(radius / b_ring_edge, 1.5) : loop_seconds;
}

Vec3 System::way_to_sun() const { return glm::normalize(to_sun / Vec3(1, polar_radius, 1)); }

double System::cross_section() const {
  double sum = 0;
  for (const Zone& zone : zones) sum += zone.area() * zone.optical_depth;
  return sum;
}

// The orbit is tipped towards the first view, from which Titan then crosses the planet's face.
Vec3 titan_position(const System& system, double degrees) {
  static const Mat3 inclination = rotation_x(15) * rotation_z(-17);
  const double angle = glm::radians(degrees - 175);
  return inclination * Vec3(std::cos(angle), 0, std::sin(angle)) * system.titan_distance;
}

}  // namespace cell3d::saturn
