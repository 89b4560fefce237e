#pragma once

#include "heightmap/pyramid.hpp"

namespace cell3d {

/// How to show a map's heights, whatever their unit and size.
struct Relief {
  /// The heights that a palette spans.
  double low = 0;
  double high = 0;
  double sea_level = 0;  ///< The height of the value 0.
  /// How tall the span from `low` to `high` looks best, as a share of the map's longer side.
  double tallness = 0;
  /// Heights, rising from `low` to `high`, each with the share of the map that lies lower.
  std::vector<std::pair<double, double>> ranks;

  /// The share of the map that lies below `height`, smoothed between the heights that it has.
  [[nodiscard]] double rank(double height) const;
};

/// Whether points differ from their neighbours nearly as much as they differ at all. The means of
/// such a map's blocks would make a calm sheet of it.
bool is_noise(const Heightmap& map);

Relief choose_relief(const Heightmap& map, const Pyramid& pyramid);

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
