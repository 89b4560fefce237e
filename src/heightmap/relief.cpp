#include "cell3d/heightmap/relief.hpp"

namespace cell3d {
namespace {

constexpr double stray_factor = 1000;
constexpr double tallest = 0.2;
constexpr double typical_slope = 0.62;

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
  if (const auto [low, high] = bulk_of(map); high > low) {
    if (low - relief.low > stray_factor * (high - low)) relief.low = low;
    if (relief.high - high > stray_factor * (high - low)) relief.high = high;
  }
  if (relief.high == relief.low) return relief;

  // Slopes hide what is behind them, so the rougher the map, the flatter it is drawn. Roughness
  // is measured at about the detail that a screen shows.
  const int longest = std::max(map.columns, map.row_count());
  const int stride = Pyramid::stride_at_least(longest / 40.0);
  const int columns = (map.columns - 1) / stride + 1;
  const int rows = (map.row_count() - 1) / stride + 1;
  std::vector<double> means;
  double squares = 0;
  int steps = 0;
  const auto add_step = [&](double step) {
    if (!(std::abs(step) > 0)) return;  // level ground, or a hole
    squares += step * step;
    ++steps;
  };
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) {
      const double mean = std::clamp<double>(pyramid.block(i, j, stride).mean, relief.low, relief.high);
      if (i > 0) add_step(mean - means.back());
      if (j > 0) add_step(mean - means[means.size() - columns]);
      means.push_back(mean);
    }
  }
  const double roughness = std::sqrt(squares / std::max(steps, 1)) / (relief.high - relief.low);
  // A few long steps may be steeper than many short ones and still read well.
  const double across = std::max(columns, rows);
  const double slope = typical_slope * std::max(1.0, std::sqrt(80 / across) - 0.4);
  relief.tallness = std::min(tallest, slope / (roughness * std::max(across - 1, 1.0)));
  return relief;
}

}  // namespace cell3d
