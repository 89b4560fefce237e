#include "scenes/saturn/model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cell3d::saturn {
namespace {

constexpr double tilt = 26.73;
constexpr double b_ring_edge = 91'975 * km;
constexpr double b_ring_period = 7.9 * hour;

Zone circular(double from_km, double to_km, double optical_depth) {
  return {Vec2(from_km * km), Vec2(to_km * km), optical_depth};
}

Zone stretched(const Vec2& radii, double optical_depth) {
  const Vec2 offset(0.4, 0.15);
  return {radii - offset, radii + offset, optical_depth};
}

}  // namespace

const Vec3 to_sun = rotation_y(42) * rotation_x(tilt) * Vec3(0, 0, -1);

double Zone::area() const { return std::numbers::pi * (outer.x * outer.y - inner.x * inner.y); }

const Model& Model::of(Saturn::Rings rings) {
  static const Model real{{
                              circular(74'491, 91'975, 0.15),     // C
                              circular(91'975, 117'570, 2),       // B
                              circular(117'570, 122'170, 0.1),    // the Cassini Division
                              circular(122'170, 133'407.5, 0.7),  // A, up to the Encke Gap
                              circular(133'732.5, 136'775, 0.7),  // the rest of A
                              circular(139'950, 140'450, 1),      // F
                          },
                          true,
                          54'364 * km,
                          2.56};
  static const Model classic{
      {stretched({1.9, 1.35}, 1.2), stretched({2.9, 1.8}, 0.7)}, false, 1, 3.5};
  return rings == Saturn::Rings::real ? real : classic;
}

double Model::period(double radius) const {
  return is_keplerian ? b_ring_period * std::pow(radius / b_ring_edge, 1.5) : loop_seconds;
}

double Model::optical_depth(double x, double z) const {
  const auto within = [point = Vec2(x, z)](const Vec2& radii) {
    const Vec2 scaled = point * Vec2(radii.y, radii.x);
    return glm::dot(scaled, scaled) < radii.x * radii.x * radii.y * radii.y;
  };
  for (const Zone& zone : zones) {
    if (within(zone.outer)) return within(zone.inner) ? 0 : zone.optical_depth;
  }
  return 0;
}

double Model::cross_section() const {
  double sum = 0;
  for (const Zone& zone : zones) sum += zone.area() * zone.optical_depth;
  return sum;
}

bool Model::in_planet_shadow(const Vec3& point) const {
  // Stretched along y, the planet is a unit sphere.
  const Vec3 stretch(1, 1 / polar_radius, 1);
  const Vec3 from = point * stretch;
  const Vec3 way = to_sun * stretch;
  const double ahead = -glm::dot(from, way);
  return ahead > 0 && ahead * ahead > (glm::dot(from, from) - 1) * glm::dot(way, way);
}

double Model::light_through_rings(const Vec3& point) const {
  if (point.y >= 0) return 1;
  const Vec3 crossing = point - to_sun * (point.y / to_sun.y);
  return std::exp(-optical_depth(crossing.x, crossing.z) / to_sun.y);
}

// The orbit is tipped towards the first view, from which Titan then crosses the planet's face.
Vec3 titan_position(const Model& model, double degrees) {
  static const Mat3 inclination = rotation_x(15) * rotation_z(-17);
  const double angle = glm::radians(degrees - 175);
  return inclination * Vec3(std::cos(angle), 0, std::sin(angle)) * model.titan_distance;
}

}  // namespace cell3d::saturn
