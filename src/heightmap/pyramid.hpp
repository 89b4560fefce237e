#pragma once

#include <algorithm>

#include "cell3d/heightmap/heightmap.hpp"

namespace cell3d {

/// The points in columns [left, right) of rows [top, bottom). It may reach past the map's far
/// edges.
struct Region {
  int left, top, right, bottom;
};

/// What a region's points come to, holes left out.
struct Summary {
  float min = std::numeric_limits<float>::infinity();
  float max = -std::numeric_limits<float>::infinity();
  float mean = hole;
  float count = 0;
  Rgb color = no_color;  ///< The mean of the colours that there are.

  [[nodiscard]] bool empty() const { return count == 0; }
};

/// Summaries of a map's blocks of 8x8 points, of 16x16 and so on, so that a summary of any large
/// region costs no more than one of a small region.
class Pyramid {
 public:
  /// `map` must outlive the pyramid.
  explicit Pyramid(const Heightmap& map);

  /// The next stride at or above `wanted` whose blocks can be summarised quickly.
  /// Neighbouring strides differ by a quarter at most, above 4.
  static int stride_at_least(double wanted);

  /// The block of stride × stride points that is i across and j down. Outside the map it is empty.
  [[nodiscard]] Summary block(int i, int j, int stride) const {
    Summary one;
    blocks(i, j, stride, {&one, 1});
    return one;
  }
  /// The same for a run of blocks from that one on, which is much faster than one at a time.
  void blocks(int i, int j, int stride, std::span<Summary> run) const;

  /// A summary of some region that contains this one and is not much larger.
  [[nodiscard]] Summary around(const Region& region) const;

 private:
  struct Level {
    int columns, rows;
    std::vector<Summary> blocks;
  };
  static constexpr int first_shift = 3;

  // Fills square blocks that stand side by side.
  void from_points(int left, int top, int side, std::span<Summary> blocks) const;
  [[nodiscard]] Summary from_level(const Region& region, int shift) const;

  const Heightmap& map_;
  std::vector<Level> levels_;  // level n has blocks of 2^(first_shift + n) points a side
};

}  // namespace cell3d
