#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "cell3d/heightmap/height_store.hpp"
#include "cell3d/raster/rgb.hpp"

namespace cell3d {

inline constexpr int longest_map_side = 65'536;
inline constexpr std::size_t most_map_points = 1 << 28;

/// A point with no height: nothing is drawn to it.
inline constexpr float hole = std::numeric_limits<float>::quiet_NaN();
/// A point with no colour of its own. Black is a colour.
inline constexpr Rgb no_color = 0xff000000;

/// Holes are left out. It is kept in double precision, though the heights are floats.
struct HeightStatistics {
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  double sum = 0;
  std::size_t count = 0;
  std::size_t colored = 0;

  /// NaN and huge values mark holes.
  static bool is_height(double value) { return std::abs(value) < 1e18; }

  /// Counts a row's values, and puts them in `store` as heights and holes.
  std::span<const float> add(std::span<const double> values, HeightStore& store) {
    const std::span<float> heights = store.allocate(values.size());
    HeightStatistics row;  // a local one stays in registers
    for (std::size_t i = 0; i < values.size(); ++i) {
      heights[i] = is_height(values[i]) ? static_cast<float>(values[i]) : hole;
      if (!is_height(values[i])) continue;
      row.min = std::min(row.min, values[i]);
      row.max = std::max(row.max, values[i]);
      row.sum += values[i];
      ++row.count;
    }
    add(row);
    return heights;
  }
  void add(const HeightStatistics& other) {
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    sum += other.sum;
    count += other.count;
    colored += other.colored;
  }
};

/// Either list may end early: the points after it are holes, or have no colour.
struct MapRow {
  std::span<const float> heights;
  std::vector<Rgb> colors;

  [[nodiscard]] float height(std::size_t column) const {
    return column < heights.size() ? heights[column] : hole;
  }
  [[nodiscard]] Rgb color(std::size_t column) const {
    return column < colors.size() ? colors[column] : no_color;
  }
};

/// A grid of heights. Rows are stored apart, so a growing map is never copied or padded.
struct Heightmap {
  int columns = 0;
  std::vector<MapRow> rows;
  HeightStatistics statistics;
  /// The distance from row to row, over that from column to column.
  double row_spacing = 1;
  std::shared_ptr<HeightStore> store = std::make_shared<HeightStore>();

  /// Appends a row of `columns` values or fewer.
  void add_row(std::span<const double> values) { rows.push_back({statistics.add(values, *store)}); }

  [[nodiscard]] int row_count() const { return static_cast<int>(rows.size()); }
  [[nodiscard]] std::size_t points() const { return rows.size() * columns; }
};

}  // namespace cell3d
