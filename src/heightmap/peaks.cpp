#include "heightmap/peaks.hpp"

#include <array>
#include <ranges>

namespace cell3d {
namespace {

// A lone extreme is this many times further from its block's mean than is usual around it.
constexpr float prominence = 5;

constexpr std::size_t most_spikes = 2000;
constexpr double least_spike = 0.03;  // of the map's range
constexpr int searched_side = 8;      // points; a block of this size has one spike at most

// How far a point is beyond all its neighbours, if that is much more than they differ; else 0.
float spike_size(const Heightmap& map, const MapPoint& point) {
  std::array<Summary, 9> points;
  for (auto [at, summary] : std::views::enumerate(points)) {
    const long column = point.column - 1 + at % 3;
    const long row = point.row - 1 + at / 3;
    if (column < 0 || row < 0 || row >= map.row_count()) continue;
    const float height = map.rows[row].height(column);
    if (!std::isnan(height)) summary = {height, height, height, 1};
  }
  const Surroundings around(&points[4], 3);
  const float size = std::max(point.height - around.highest, around.lowest - point.height);
  return around.count >= 3 && size > 2 * (around.highest - around.lowest) ? size : 0;
}

MapPoint first_at_height(const Heightmap& map, int left, int top, float height) {
  for (int row = top; row < std::min(top + searched_side, map.row_count()); ++row) {
    for (int column = left; column < left + searched_side; ++column) {
      if (map.rows[row].height(column) == height) return {column, row, height};
    }
  }
  return {left, top, hole};
}

}  // namespace

Surroundings::Surroundings(const Summary* here, int width) {
  for (const int offset : {-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1}) {
    const Summary& neighbour = here[offset];
    if (neighbour.empty()) continue;
    ++count;
    lowest = std::min(lowest, neighbour.mean);
    highest = std::max(highest, neighbour.mean);
    roughness += (neighbour.max - neighbour.min) / 2;
  }
  roughness /= static_cast<float>(std::max(count, 1));
}

std::pair<float, float> lone_extremes(const Summary& block, const Surroundings& around) {
  const float up = block.max - block.mean;
  const float down = block.mean - block.min;
  // The top of a cliff is also far from its block's mean, but the ground beside it is as high.
  const bool has_peak = up > prominence * around.roughness && block.max - up / 2 > around.highest;
  const bool has_pit = down > prominence * around.roughness && block.min + down / 2 < around.lowest;
  return {has_pit ? block.min : block.mean, has_peak ? block.max : block.mean};
}

std::vector<MapPoint> find_spikes(const Heightmap& map, const Pyramid& pyramid) {
  const double least =
      least_spike * (map.height_of(map.statistics.max) - map.height_of(map.statistics.min));
  std::vector<std::pair<float, MapPoint>> found;
  for (int top = 0; top < map.row_count(); top += searched_side) {
    for (int left = 0; left < map.columns; left += searched_side) {
      // A plain slope reaches as far above its mean as below, so only lopsided blocks are searched.
      const Summary block = pyramid.block(left / searched_side, top / searched_side, searched_side);
      const float up = block.max - block.mean;
      const float down = block.mean - block.min;
      if (!(std::max(up, down) > least && std::max(up, down) > 1.2F * std::min(up, down))) continue;
      const MapPoint point = first_at_height(map, left, top, up > down ? block.max : block.min);
      if (const float size = spike_size(map, point); size > least) found.emplace_back(size, point);
    }
  }
  std::ranges::stable_sort(found, std::greater(), &std::pair<float, MapPoint>::first);
  return found | std::views::take(most_spikes) | std::views::values |
         std::ranges::to<std::vector>();
}

}  // namespace cell3d
