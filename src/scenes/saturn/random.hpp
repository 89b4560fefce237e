#pragma once

#include <cstdint>

#include "cell3d/geometry/rotation.hpp"

namespace cell3d::saturn {

/// Three numbers in [0, 1) that depend on the seed and the index alone, so that any thread can
/// make any particle. The bits are those of the SplitMix64 generator.
inline Vec3 random_triple(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t bits = ((seed << 32) + index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  bits ^= bits >> 31;
  constexpr std::uint64_t range = 1 << 21;
  return Vec3(bits % range, (bits >> 21) % range, (bits >> 42) % range) /
         static_cast<double>(range);
}

}  // namespace cell3d::saturn
