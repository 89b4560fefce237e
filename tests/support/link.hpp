#pragma once

#include <algorithm>
#include <limits>

namespace testing {

/// One direction of a network link, with a buffer as deep as ssh's.
struct Link {
  double bytes_per_second = std::numeric_limits<double>::infinity();
  double delay = 0;
  double busy_until = 0;

  /// When the last of `bytes` sent at `now` arrives.
  double carry(double now, std::size_t bytes) {
    busy_until = std::max(busy_until, now) + static_cast<double>(bytes) / bytes_per_second;
    return busy_until + delay;
  }
};

}  // namespace testing
