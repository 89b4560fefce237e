#pragma once

#include "cell3d/heightmap/read.hpp"

namespace cell3d {

/// Why a grid of this size is refused; empty if it is within the limits.
std::string size_fault(double columns, double rows);

/// Makes a map from rows of values. What all formats share is here: the limits, no-data, precision
/// and which way is north.
class MapBuilder {
 public:
  struct Row {
    MapRow stored;
    HeightStatistics statistics;
    /// Values that must wait for the whole map: floats might blur them, or some may be no-data.
    std::vector<double> waiting;
  };

  explicit MapBuilder(std::string name, ReadOptions chosen = {});

  const ReadOptions options;
  /// Readers fill in what the file says of itself.
  Heightmap map;
  /// Applied to the values that are not holes.
  double scale = 1, offset = 0;

  /// The file's own mark for a hole, which the options may override. Give it before any row.
  void declare_no_data(double value) { no_data_ = options.no_data.value_or(value); }
  /// Which of `count` bands the options ask for, from 0. Tells the user if they asked for none.
  int choose_band(int count);
  /// Which of `names` the options ask for. Throws, with the list, if that is not clear.
  std::size_t choose_variable(const std::vector<std::string>& names);

  /// NaN and infinity are holes. It may change `values`. Several threads may call it at once.
  [[nodiscard]] Row pack(std::span<double> values) const;
  void add(Row row);
  void add(std::span<double> values) { add(pack(values)); }
  /// Throws if there is no height.
  Heightmap finish();

  [[noreturn]] void fail(std::string_view cause) const;
  void warn(std::string_view oddity) const;

 private:
  [[nodiscard]] HeightStatistics statistics_without(std::span<const double> left_out) const;
  void guess_no_data();
  void store_all();
  void turn_north_up();

  std::string name_;
  double no_data_;
  std::vector<std::pair<int, std::vector<double>>> waiting_;  // by row
};

}  // namespace cell3d
