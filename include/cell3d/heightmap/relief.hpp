#pragma once

#include "cell3d/heightmap/pyramid.hpp"

namespace cell3d {

/// How to show a map's heights, whatever their unit and size.
struct Relief {
  /// The heights that a palette spans: all, unless a stray few would flatten the rest.
  double low = 0;
  double high = 0;
  /// The span of all but the lowest and the highest hundredth.
  double bulk_low = 0;
  double bulk_high = 0;
  /// How tall the span from `low` to `high` looks best, as a share of the map's longer side.
  double tallness = 0;
};

Relief choose_relief(const Heightmap& map, const Pyramid& pyramid);

}  // namespace cell3d
