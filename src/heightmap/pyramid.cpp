#include "heightmap/pyramid.hpp"

#include <array>
#include <bit>

#include "support/parallel.hpp"

namespace cell3d {
namespace {

constexpr std::size_t points_per_thread = 500'000;
constexpr int widest_from_points = 512;

struct Total {
  Summary extremes;
  double sum = 0;
  glm::ivec4 colors{0};  // their channels' sums, and how many there are

  void add(float min, float max, double heights, float count) {
    extremes = {std::min(extremes.min, min), std::max(extremes.max, max), hole,
                extremes.count + count};
    sum += heights;
  }
  void add(Rgb color) {
    if (color != no_color) colors += glm::ivec4(channels(color), 1);
  }
  [[nodiscard]] Summary summary() const {
    const auto& [min, max, mean, count, color] = extremes;
    if (count == 0) return {};
    return {min, max, std::clamp(static_cast<float>(sum / count), min, max), count,
            colors.w == 0 ? no_color : rgb(glm::ivec3(colors) / colors.w)};
  }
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
      const auto row = std::span(level.blocks).subspan(1UL * j * level.columns, level.columns);
      if (levels_.empty()) return from_points(0, j * side, side, row);
      for (int i = 0; i < level.columns; ++i)
        row[i] = from_level({i * side, j * side, (i + 1) * side, (j + 1) * side}, finer_shift);
    });
    levels_.push_back(std::move(level));
  }
}

// A stride is 4, 5, 6 or 7 times a power of two, so its blocks are made of at most 7x7 stored
// ones. Below 32 the stored ones are too large for that, and the points themselves are read.
int Pyramid::stride_at_least(double wanted) {
  const auto stride =
      static_cast<unsigned>(std::clamp(std::ceil(wanted), 1.0, 1.0 * longest_map_side));
  const unsigned unit = std::max(std::bit_floor(stride) / 4, 1U);
  return static_cast<int>((stride + unit - 1) / unit * unit);
}

void Pyramid::blocks(int i, int j, int stride, std::span<Summary> run) const {
  if (i < 0 || j < 0) return static_cast<void>(std::ranges::fill(run, Summary()));
  const int shift = std::countr_zero(static_cast<unsigned>(stride));
  if (shift < first_shift) return from_points(i * stride, j * stride, stride, run);
  for (Summary& block : run) {
    block = from_level({i * stride, j * stride, (i + 1) * stride, (j + 1) * stride}, shift);
    ++i;
  }
}

Summary Pyramid::around(const Region& region) const {
  const auto side =
      static_cast<unsigned>(std::max(region.right - region.left, region.bottom - region.top));
  return from_level(region, std::max(std::bit_width(side) - 2, first_shift));
}

void Pyramid::from_points(int left, int top, int side, std::span<Summary> blocks) const {
  for (const int most = widest_from_points / side; std::ssize(blocks) > most; left += most * side) {
    from_points(left, top, side, blocks.first(most));
    blocks = blocks.subspan(most);
  }
  // Column by column first, with no branch, which compilers turn into vector code.
  const int width = side * static_cast<int>(blocks.size());
  const int bottom = std::min(top + side, map_.row_count());
  std::array<float, widest_from_points> mins, maxes, sums, counts;
  for (int x = 0; x < width; ++x) {
    mins[x] = Summary().min;
    maxes[x] = Summary().max;
    sums[x] = counts[x] = 0;
  }
  for (int y = top; y < bottom; ++y) {
    const std::span<const float> heights = map_.rows[y].heights;
    // A short stretch of each row gives the processor no time to guess what comes next.
    const std::span<const float> later = map_.rows[std::min(y + 4, map_.row_count() - 1)].heights;
    for (long x = left; x < std::min<long>(left + width, std::ssize(later)); x += 16)
      __builtin_prefetch(&later[x]);
    const long present = std::min<long>(width, std::ssize(heights) - left);
    for (long x = 0; x < present; ++x) {
      const float height = heights[left + x];
      mins[x] = height < mins[x] ? height : mins[x];
      maxes[x] = height > maxes[x] ? height : maxes[x];
      sums[x] += std::isnan(height) ? 0 : height;
      counts[x] += std::isnan(height) ? 0.0F : 1.0F;
    }
  }
  for (int start = 0; Summary& block : blocks) {
    Total total;
    for (int x = start; x < start + side; ++x) total.add(mins[x], maxes[x], sums[x], counts[x]);
    if (map_.statistics.colored > 0) {
      for (int y = top; y < bottom; ++y) {
        for (int x = start; x < start + side; ++x) total.add(map_.rows[y].color(left + x));
      }
    }
    block = total.summary();
    start += side;
  }
}

// Every block of the level that the region touches. Above the top level, that one stands in.
Summary Pyramid::from_level(const Region& region, int shift) const {
  const int top_shift = first_shift + static_cast<int>(levels_.size()) - 1;
  shift = std::min(shift, top_shift);
  const Level& level = levels_[shift - first_shift];
  Total total;
  for (int j = region.top >> shift; j <= std::min((region.bottom - 1) >> shift, level.rows - 1);
       ++j) {
    for (int i = region.left >> shift;
         i <= std::min((region.right - 1) >> shift, level.columns - 1); ++i) {
      const Summary& part = level.blocks[j * level.columns + i];
      if (part.empty()) continue;
      total.add(part.min, part.max, static_cast<double>(part.mean) * part.count, part.count);
      total.add(part.color);
    }
  }
  return total.summary();
}

}  // namespace cell3d
