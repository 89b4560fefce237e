#include "cell3d/heightmap/relief.hpp"

#include <tuple>

namespace cell3d {
namespace {

constexpr double stray_factor = 1000;
constexpr double tallest = 0.2;

// The heights from the 1st to the 99th percentile, judged from an even sample.
std::pair<double, double> bulk_of(const Heightmap& map) {
  std::vector<float> sample;
  for (int row = 0; row < map.row_count(); row += map.row_count() / 64 + 1) {
    for (int column = 0; column < map.columns; column += map.columns / 64 + 1) {
      const float height = map.rows[row].height(column);
      if (!std::isnan(height)) sample.push_back(height);
    }
  }
  if (sample.empty()) return {0, 0};
  std::ranges::sort(sample);
  const std::size_t tail = sample.size() / 100;
  return {sample[tail], sample[sample.size() - 1 - tail]};
}

}  // namespace

Relief choose_relief(const Heightmap& map, const Pyramid& pyramid) {
  Relief relief{static_cast<float>(map.statistics.min), static_cast<float>(map.statistics.max)};
  std::tie(relief.bulk_low, relief.bulk_high) = bulk_of(map);
  if (const double bulk = relief.bulk_high - relief.bulk_low; bulk > 0) {
    if (relief.bulk_low - relief.low > stray_factor * bulk) relief.low = relief.bulk_low;
    if (relief.high - relief.bulk_high > stray_factor * bulk) relief.high = relief.bulk_high;
  }
  if (relief.high == relief.low) return relief;

  // Slopes hide what is behind them, so the rougher the map, the flatter it is drawn. Roughness
  // is measured at about the detail that a screen shows.
  const int longest = std::max(map.columns, map.row_count());
  const int stride = Pyramid::stride_at_least(longest / 80.0);
  const int columns = (map.columns - 1) / stride + 1;
  const int rows = (map.row_count() - 1) / stride + 1;
  std::vector<double> means;
  double squares = 0;
  double fourth_powers = 0;
  const auto add_step = [&](double rise) {
    const double step = rise / (relief.high - relief.low);
    if (std::isnan(step)) return;
    squares += step * step;
    fourth_powers += step * step * step * step;
  };
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) {
      const double mean =
          std::clamp<double>(pyramid.block(i, j, stride).mean, relief.low, relief.high);
      if (i > 0) add_step(mean - means.back());
      if (j > 0) add_step(mean - means[means.size() - columns]);
      means.push_back(mean);
    }
  }
  // This mean leans towards the steepest steps, and ignores level ground.
  const double steep_step = squares > 0 ? std::sqrt(fourth_powers / squares) : 0;
  // A short step hides less than a long one of the same slope, so finer maps may be steeper.
  const double steps = std::max({columns - 1, rows - 1, 1});
  const double slope = std::max(1.0, std::sqrt(steps / 16));
  relief.tallness = std::min(tallest, slope / (steep_step * steps));
  return relief;
}

}  // namespace cell3d
