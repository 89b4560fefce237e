#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cell3d/geometry/rotation.hpp"
#include "cell3d/raster/rgb.hpp"

namespace cell3d {

inline constexpr int longest_map_side = 65'536;
inline constexpr std::size_t most_map_points = 1 << 28;

/// A point with no height: nothing is drawn to it.
inline constexpr float hole = std::numeric_limits<float>::quiet_NaN();
/// A point with no colour of its own. Black is a colour.
inline constexpr Rgb no_color = 0xff000000;

/// Of the file's own values, with holes left out.
struct HeightStatistics {
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  double sum = 0;
  std::size_t count = 0;
  std::size_t colored = 0;

  void add(double value) { add({value, value, value, 1}); }
  void add(const HeightStatistics& other) {
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    sum += other.sum;
    count += other.count;
    colored += other.colored;
  }
};

/// Memory for a map's rows, which lasts as long as the store.
class HeightStore {
 public:
  /// Room for a row of at most 65,536 heights. Several threads may call this at once.
  std::span<float> allocate(std::size_t count);

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<float, void (*)(void*)>> chunks_;
  std::span<float> spare_;
};

/// Either list may end early: the points after it are holes, or have no colour.
struct MapRow {
  std::span<float> heights;
  std::vector<Rgb> colors;

  [[nodiscard]] float height(std::size_t column) const {
    return column < heights.size() ? heights[column] : hole;
  }
  [[nodiscard]] Rgb color(std::size_t column) const {
    return column < colors.size() ? colors[column] : no_color;
  }
};

struct MapPoint {
  int column, row;  ///< From 0.
  float height;
};

/// One side of a grid, as its file gives it.
struct Axis {
  std::string name, unit;
  std::vector<double> at;  ///< The coordinate of each line, in the file's order.
  double step = 0;         ///< The mean, from one line to the next.
  double metres = 0;       ///< The length of one unit; 0 if it is not known to be a length.
};

/// Where a file's points lie, with x to the east and y to the north.
struct Placement {
  Axis x, y;
  Vec2 skew{0, 0};  ///< In a rotated raster, what x gains with each row, and y with each column.
  bool is_geographic = false;  ///< In degrees of longitude and latitude.
  bool knows_north = false;
  double stretch = 1;  ///< Ground distance over map distance.
  std::string crs;     ///< The coordinate system's name, if it is known.
  /// On a curved grid, each point's own longitude and latitude, row by row.
  std::shared_ptr<const std::vector<Vec2>> degrees;

  [[nodiscard]] Vec2 per_column() const { return {x.step, skew.y}; }
  [[nodiscard]] Vec2 per_row() const { return {skew.x, y.step}; }
  /// By the file's own column and row, from 0.
  [[nodiscard]] Vec2 at(int column, int row) const {
    if (degrees) return (*degrees)[row * x.at.size() + column];
    return {x.at[column] + skew.x * row, y.at[row] + skew.y * column};
  }
};

/// A grid of heights, with its first row to the north. Rows are stored apart, so a growing map is
/// never copied or padded. A MapBuilder makes one.
struct Heightmap {
  int columns = 0;
  std::vector<MapRow> rows;
  HeightStatistics statistics;
  /// A value is `origin` + `unit` × its height, so that floats can hold any data's shape.
  double origin = 0;
  double unit = 1;
  /// The distance from row to row, over that from column to column.
  double row_spacing = 1;
  /// The distance from column to column, in the heights' own unit.
  double column_step = 1;

  /// The values are the base-10 logarithms of the file's.
  bool is_log = false;

  // What else the file said.
  std::string quantity, quantity_unit;
  bool is_field = false;      ///< Its unit is no length, so it is not ground.
  std::optional<Vec2> north;  ///< A way across the map as it is stored: to the right, and up.
  std::optional<Placement> placement;
  glm::bvec2 is_flipped{false, false};  ///< Its columns, or rows, run the other way.
  int reduction = 1;                    ///< Only every so many of its points were read.
  int bands = 1;
  int band = 0;           ///< Which of them this is, from 0.
  std::string band_name;  ///< Such as its date and level.
  std::vector<std::string> variables;

  std::shared_ptr<HeightStore> store = std::make_shared<HeightStore>();

  [[nodiscard]] int row_count() const { return static_cast<int>(rows.size()); }
  [[nodiscard]] std::size_t points() const { return rows.size() * columns; }
  [[nodiscard]] double value_of(double height) const { return origin + unit * height; }
  [[nodiscard]] double in_file(double value) const {
    return is_log ? std::pow(10.0, value) : value;
  }
  [[nodiscard]] float height_of(double value) const {
    return static_cast<float>(std::clamp((value - origin) / unit, -1e30, 1e30));
  }
};

}  // namespace cell3d
