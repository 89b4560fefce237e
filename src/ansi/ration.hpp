// Spending few bytes where they show most.
#pragma once

#include <cstdint>
#include <span>

#include "cell3d/cells/frame.hpp"

namespace cell3d {

struct Terms {
  /// For how many frames each cell has been wrong and left alone. Such error weighs ever more, so
  /// no speck stays.
  std::span<const std::uint8_t> ages;
  Background background;
  bool takes_likenesses = true;  ///< Whether a cell may be sent in colours that are nearly right.
};

/// A frame that is as near to `wanted` as is worth its bytes, coming from `shown` of the same size.
/// A byte is worth `price` of squared error. Text, new or old, is always made exact.
Frame ration(const Frame& shown, const Frame& wanted, double price, const Terms& terms);

/// Brings `ages` up to date for a frame that is sent. Returns whether that frame is exact.
bool age_cells(std::span<std::uint8_t> ages, const Frame& shown, const Frame& sent,
               const Frame& wanted);

}  // namespace cell3d
