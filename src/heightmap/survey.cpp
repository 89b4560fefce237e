#include "heightmap/survey.hpp"

#include "heightmap/peaks.hpp"

namespace cell3d {

Survey::Survey(Heightmap read)
    : map(std::move(read)), pyramid(map), relief(choose_relief(map, pyramid)) {
  if (!is_noise(map)) spikes = find_spikes(map, pyramid);
}

std::optional<MapPoint> extreme_point(const Heightmap& map, bool highest) {
  MapPoint best{-1, -1, highest ? -INFINITY : INFINITY};
  for (int row = 0; row < map.row_count(); ++row) {
    for (int column = 0; column < map.columns; ++column) {
      const float height = map.rows[row].height(column);
      if (highest ? height > best.height : height < best.height) best = {column, row, height};
    }
  }
  return best.row < 0 ? std::nullopt : std::optional(best);
}

}  // namespace cell3d
