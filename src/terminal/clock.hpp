#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

namespace cell3d {

/// Seconds on a steady clock.
inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// The wait for a deadline on that clock, as `poll` takes it: -1 for an infinite one.
inline int milliseconds_until(double deadline) {
  if (std::isinf(deadline) && deadline > 0) return -1;
  return static_cast<int>(std::clamp(std::ceil((deadline - seconds_now()) * 1e3), 0.0, 1e9));
}

}  // namespace cell3d
