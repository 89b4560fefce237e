#include "heightmap/survey.hpp"

namespace cell3d {
namespace {

constexpr std::size_t most_spikes = 2000;
constexpr double least_rise = 0.03;  // of the map's range
constexpr int side = 8;

// How far a point is beyond all its neighbours, if that is much more than they differ; else 0.
float spike_size(const Heightmap& map, const MapPoint& point) {
  Summary around;
  for (int row = std::max(point.row - 1, 0); row < std::min(point.row + 2, map.row_count());
       ++row) {
    for (int column = std::max(point.column - 1, 0); column < point.column + 2; ++column) {
      const float height = map.rows[row].height(column);
      if (std::isnan(height) || (row == point.row && column == point.column)) continue;
      around = {std::min(around.min, height), std::max(around.max, height), hole, around.count + 1};
    }
  }
  const float size = std::max(point.height - around.max, around.min - point.height);
  return around.count >= 3 && size > 2 * (around.max - around.min) ? size : 0;
}

// A spike is the extreme of its block, and draws that well away from the block's mean.
std::vector<MapPoint> find_spikes(const Heightmap& map, const Pyramid& pyramid,
                                  const Relief& relief) {
  const double least = least_rise * (relief.high - relief.low);
  std::vector<std::pair<float, MapPoint>> found;
  for (int top = 0; top < map.row_count(); top += side) {
    for (int left = 0; left < map.columns; left += side) {
      const Summary block = pyramid.block(left / side, top / side, side);
      const float up = block.max - block.mean;
      const float down = block.mean - block.min;
      if (!(std::max(up, down) > least && std::max(up, down) > 1.2F * std::min(up, down))) continue;
      for (int at = 0; at < side * std::min(side, map.row_count() - top); ++at) {
        const MapPoint point{left + at % side, top + at / side,
                             map.rows[top + at / side].height(left + at % side)};
        if (point.height != (up > down ? block.max : block.min)) continue;
        if (const float size = spike_size(map, point); size > least)
          found.emplace_back(size, point);
        break;
      }
    }
  }
  std::ranges::stable_sort(found, std::greater(), &std::pair<float, MapPoint>::first);
  std::vector<MapPoint> spikes;
  for (std::size_t i = 0; i < std::min(found.size(), most_spikes); ++i)
    spikes.push_back(found[i].second);
  return spikes;
}

}  // namespace

Survey::Survey(Heightmap read)
    : map(std::move(read)), pyramid(map), relief(choose_relief(map, pyramid)) {
  if (!is_noise(map)) spikes = find_spikes(map, pyramid, relief);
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
