#pragma once

#include <chrono>

namespace cell3d {

/// Seconds on a steady clock.
inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace cell3d
