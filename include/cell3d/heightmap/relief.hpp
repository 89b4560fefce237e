#pragma once

#include "cell3d/heightmap/pyramid.hpp"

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

}  // namespace cell3d
