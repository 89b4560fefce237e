#pragma once

#include <cmath>

#include "scenes/saturn/particles.hpp"

namespace testing {

inline constexpr double radius_km = 60'268;  ///< Saturn's, at its equator.

inline double radius_in_km(const cell3d::saturn::Particles& particles, std::size_t i) {
  return std::hypot(particles.x[i], particles.z[i]) * cell3d::saturn::Particles::length_unit *
         radius_km;
}

}  // namespace testing
