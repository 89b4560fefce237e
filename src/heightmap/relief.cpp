// The height scale that suits a map.
#include <bit>

#include "heightmap/survey.hpp"

namespace cell3d {
namespace {

constexpr double flattest = 0.03;
constexpr double tallest = 0.3;

// Heights from all over the map, in rising order.
std::vector<float> sample_of(const Heightmap& map) {
  std::vector<float> sample;
  for (int row = 0; row < map.row_count(); row += map.row_count() / 64 + 1) {
    for (int column = 0; column < map.columns; column += map.columns / 64 + 1) {
      const float height = map.rows[row].height(column);
      if (!std::isnan(height)) sample.push_back(height);
    }
  }
  std::ranges::sort(sample);
  return sample;
}

void rank_heights(Relief& relief, const std::vector<float>& sample) {
  relief.ranks = {{relief.low, 0}};
  for (std::size_t i = 0; i < sample.size(); i += sample.size() / 32 + 1) {
    if (sample[i] <= relief.ranks.back().first || sample[i] >= relief.high) continue;
    // Points of one height share the middle of their ranks.
    const auto [first, end] = std::equal_range(sample.begin(), sample.end(), sample[i]);
    const auto middle = first - sample.begin() + (end - first) / 2;
    relief.ranks.emplace_back(sample[i],
                              static_cast<double>(middle) / static_cast<double>(sample.size()));
  }
  relief.ranks.emplace_back(relief.high, 1);
}

}  // namespace

bool is_noise(const Heightmap& map) {
  double sum = 0;
  int count = 0;
  for (int row = 0; row < map.row_count(); row += map.row_count() / 24 + 1) {
    for (int column = 0; column + 1 < map.columns; column += map.columns / 24 + 1) {
      const float step = std::abs(map.rows[row].height(column + 1) - map.rows[row].height(column));
      sum += std::isnan(step) ? 0 : step;
      count += std::isnan(step) ? 0 : 1;
    }
  }
  return sum * map.unit > 0.08 * count * (map.statistics.max - map.statistics.min);
}

double Relief::rank(double height) const {
  const auto above = std::ranges::upper_bound(ranks, height, {}, &std::pair<double, double>::first);
  if (above == ranks.begin()) return 0;
  if (above == ranks.end()) return 1;
  const auto [from, from_rank] = above[-1];
  return std::lerp(from_rank, above->second, (height - from) / (above->first - from));
}

Relief choose_relief(const Heightmap& map, const Pyramid& pyramid) {
  Relief relief{map.height_of(map.statistics.min), map.height_of(map.statistics.max),
                map.height_of(0)};
  const std::vector<float> sample = sample_of(map);
  rank_heights(relief, sample);
  if (relief.high == relief.low) return relief;

  // Slopes hide what is behind them, so the rougher the map, the flatter it is drawn. Roughness
  // is measured at about the detail that a screen shows.
  const int longest = std::max(map.columns, map.row_count());
  const int stride = static_cast<int>(std::bit_ceil((longest - 1) / 160U + 1));
  const int columns = (map.columns - 1) / stride + 1;
  const int rows = (map.row_count() - 1) / stride + 1;
  std::vector<double> means;
  double climbs = 0;
  double count = 0;
  double squares = 0;
  double fourth_powers = 0;
  const auto add_step = [&](double rise) {
    const double step = rise / (relief.high - relief.low);
    if (std::isnan(step)) return;
    climbs += std::abs(step);
    ++count;
    squares += step * step;
    fourth_powers += step * step * step * step;
  };
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) {
      const double mean = pyramid.block(i, j, stride).mean;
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
  // Cliffs and sharp peaks hide little if they are few: if a walk across the map seldom climbs.
  const double climbs_across = steps * climbs / std::max(count, 1.0);
  relief.tallness = std::min(
      tallest,
      std::max({steps > 60 ? 0.25 / climbs_across : std::min(0.2, slope / (steep_step * steps)),
                0.25 / std::pow(climbs_across, 1.5), flattest}));
  return relief;
}

}  // namespace cell3d
