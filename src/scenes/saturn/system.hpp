// The measurements of the planet and its rings, in planet radii and the scene's seconds.
#pragma once

#include <vector>

#include "cell3d/scenes/saturn.hpp"

namespace cell3d::saturn {

inline constexpr double km = 1 / 60'268.0;
/// The planet's day of about 10 hours takes one loop.
inline constexpr double hour = loop_seconds / 10;

/// A stretch of ring. A particle's radii along x and z are each drawn from their own range.
struct Zone {
  Vec2 inner;
  Vec2 outer;
  double optical_depth;

  [[nodiscard]] double area() const;
};

struct System {
  std::vector<Zone> zones;  ///< From the planet outward.
  bool is_keplerian;        ///< Circular orbits, each at its own speed; else all turn as one.
  double polar_radius;
  double titan_distance;

  static const System& of(Saturn::Rings rings);

  /// The time that one orbit takes.
  [[nodiscard]] double period(double radius) const;
  /// The sum of every zone's area times its optical depth: all particles' cross-sections together.
  [[nodiscard]] double cross_section() const;
  /// The unit vector to the sun, in a space that is stretched along y to make the planet a sphere.
  [[nodiscard]] Vec3 way_to_sun() const;
  [[nodiscard]] double inner_radius() const { return zones.front().inner.y; }
  [[nodiscard]] double outer_radius() const { return zones.back().outer.x; }

  /// The optical depth at `steps` radii from 0 to the outer one, for each of `bearings` values of
  /// z²/r² from 0 to 1. Circular rings need only one.
  static constexpr int steps = 2048;
  int bearings;
  std::vector<float> depths;
};

/// It is midsummer in the north, so the sun stands above the rings by the planet's tilt.
extern const Vec3 to_sun;

inline constexpr double titan_radius = 0.15;
/// Where Titan is when it has come `degrees` round its orbit.
Vec3 titan_position(const System& system, double degrees);

}  // namespace cell3d::saturn
