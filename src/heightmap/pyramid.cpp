#include "cell3d/heightmap/pyramid.hpp"

#include <bit>

#include "cell3d/support/parallel.hpp"

namespace cell3d {
namespace {

constexpr std::size_t points_per_thread = 500'000;

class ColorMean {
 public:
  void add(Rgb color) {
    if (color == no_color) return;
    red_ += red(color);
    green_ += green(color);
    blue_ += blue(color);
    ++count_;
  }
  [[nodiscard]] Rgb mean() const {
    return count_ == 0 ? no_color : rgb(red_ / count_, green_ / count_, blue_ / count_);
  }

 private:
  int red_ = 0, green_ = 0, blue_ = 0, count_ = 0;
};

}  // namespace

Pyramid::Pyramid(const Heightmap& map) : map_(map) {
  const int longest = std::max(map.columns, map.row_count());
  for (int side = 1 << first_shift; levels_.empty() || side < 2 * longest; side *= 2) {
    Level level{(map.columns - 1) / side + 1, (map.row_count() - 1) / side + 1, {}};
    level.blocks.resize(static_cast<std::size_t>(level.columns) * level.rows);
    const int finer_shift = first_shift + static_cast<int>(levels_.size()) - 1;
    const int threads = threads_for(levels_.empty() ? map.points() : 0, points_per_thread);
    parallel_for(level.rows, threads, [&](int j, int /*thread*/) {
      for (int i = 0; i < level.columns; ++i) {
        const Region region{i * side, j * side, (i + 1) * side, (j + 1) * side};
        level.blocks[j * level.columns + i] =
            levels_.empty() ? from_points(region) : from_level(region, finer_shift);
      }
    });
    levels_.push_back(std::move(level));
  }
}

// A stride is 4, 5, 6 or 7 times a power of two, so its blocks are made of at most 7x7 stored
// ones. Below 32 the stored ones are too large for that, and the points themselves are read.
int Pyramid::stride_at_least(double wanted) {
  const auto stride = static_cast<unsigned>(std::clamp(std::ceil(wanted), 1.0, 1.0 * longest_map_side));
  const unsigned unit = std::max(std::bit_floor(stride) / 4, 1U);
  return static_cast<int>((stride + unit - 1) / unit * unit);
}

Summary Pyramid::block(int i, int j, int stride) const {
  if (i < 0 || j < 0) return {};
  const Region region{i * stride, j * stride, (i + 1) * stride, (j + 1) * stride};
  const int shift = std::countr_zero(static_cast<unsigned>(stride));
  return shift < first_shift ? from_points(region) : from_level(region, shift);
}

Summary Pyramid::around(const Region& region) const {
  const auto side = static_cast<unsigned>(std::max(region.right - region.left, region.bottom - region.top));
  return from_level(region, std::max(static_cast<int>(std::bit_width(side)) - 2, first_shift));
}

Summary Pyramid::from_points(const Region& region) const {
  Summary summary;
  double sum = 0;
  int count = 0;
  ColorMean colors;
  for (int y = region.top; y < std::min(region.bottom, map_.row_count()); ++y) {
    const MapRow& row = map_.rows[y];
    double row_sum = 0;
    for (int x = region.left; x < std::min<long>(region.right, std::ssize(row.heights)); ++x) {
      const float height = row.heights[x];
      if (std::isnan(height)) continue;
      summary.min = std::min(summary.min, height);
      summary.max = std::max(summary.max, height);
      row_sum += height;
      ++count;
    }
    sum += row_sum;
    for (int x = region.left; x < std::min<long>(region.right, std::ssize(row.colors)); ++x) {
      colors.add(row.colors[x]);
    }
  }
  if (count == 0) return {};
  return {summary.min, summary.max, static_cast<float>(sum / count), static_cast<float>(count),
          colors.mean()};
}

// Every block of the level that the region touches. Above the top level, that one stands in.
Summary Pyramid::from_level(const Region& region, int shift) const {
  const int top_shift = first_shift + static_cast<int>(levels_.size()) - 1;
  shift = std::min(shift, top_shift);
  const Level& level = levels_[shift - first_shift];
  Summary summary;
  double sum = 0;
  ColorMean colors;
  for (int j = region.top >> shift; j <= std::min((region.bottom - 1) >> shift, level.rows - 1); ++j) {
    for (int i = region.left >> shift; i <= std::min((region.right - 1) >> shift, level.columns - 1); ++i) {
      const Summary& part = level.blocks[j * level.columns + i];
      if (part.empty()) continue;
      summary.min = std::min(summary.min, part.min);
      summary.max = std::max(summary.max, part.max);
      summary.count += part.count;
      sum += static_cast<double>(part.mean) * part.count;
      colors.add(part.color);
    }
  }
  if (summary.empty()) return {};
  summary.mean = std::clamp(static_cast<float>(sum / summary.count), summary.min, summary.max);
  summary.color = colors.mean();
  return summary;
}

}  // namespace cell3d
