#pragma once

#include "cell3d/heightmap/relief.hpp"

namespace cell3d {

struct MapPoint {
  int column, row;  ///< From 0.
  float height;
};

/// A map and all that drawing needs to know of it. Any thread can make one.
struct Survey {
  explicit Survey(Heightmap read);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  Heightmap map;
  Pyramid pyramid;
  Relief relief;
  /// Single points far above or below their neighbours, which thinning must not lose.
  std::vector<MapPoint> spikes;
};

/// The first of the highest points, or of the lowest; none if all are holes.
std::optional<MapPoint> extreme_point(const Heightmap& map, bool highest);

}  // namespace cell3d
