#pragma once

#include "cell3d/heightmap/read.hpp"

namespace cell3d {

/// Why a grid of this size is refused; empty if it is within the limits.
std::string size_fault(double columns, double rows);

/// One or more bands of a file, which share their memory and all that the file says.
struct MapStack {
  struct Band {
    int number = 0;  ///< In the file, from 0.
    std::string name;
    std::vector<MapRow> rows;
    HeightStatistics statistics;
  };
  Heightmap shared;  ///< It has no rows.
  std::vector<Band> bands;

  [[nodiscard]] Heightmap map_of(const Band& band) const;
};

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

  /// With `keeps_steps`, the caller will want every band in turn.
  explicit MapBuilder(std::string name, ReadOptions chosen = {}, bool keeps_steps = false);

  const ReadOptions options;
  /// Readers fill in what the file says of itself. The rows are kept apart.
  Heightmap map;
  bool is_south_first = false;     ///< For a file with no axes to tell by.
  bool may_be_in_degrees = false;  ///< Its axes have no unit, and could have that.
  /// Applied to the values that are not holes.
  double scale = 1, offset = 0;

  /// The file's own mark for a hole, which the options may override. Give it before any row.
  void declare_no_data(double value) { no_data_ = options.no_data.value_or(value); }
  /// Which of `count` bands the options ask for, from 0. Tells the user if they asked for none.
  int choose_band(int count);
  /// The bands to read, as the first and the end: that one, or all if they come `only_in_order`
  /// and will all be wanted.
  std::pair<int, int> choose_bands(int count, bool only_in_order, double points_each);
  /// The rows that follow are those of this band. A file of one band need not call it.
  void start_band(int number, std::string name = {});
  /// Makes one band of all so far.
  void join_bands();
  [[nodiscard]] int row_count() const { return static_cast<int>(bands_.back().rows.size()); }
  /// Which of `names` the options ask for. Throws, with the list, if that is not clear.
  std::size_t choose_variable(const std::vector<std::string>& names);

  /// NaN and infinity are holes. It may change `values`. Several threads may call it at once.
  [[nodiscard]] Row pack(std::span<double> values) const;
  void add(Row row);
  void add(std::span<double> values) { add(pack(values)); }
  /// Throws if there is no height.
  MapStack finish();

  [[noreturn]] void fail(std::string_view cause) const;
  void warn(std::string_view oddity) const;

 private:
  [[nodiscard]] HeightStatistics statistics_without(std::span<const double> left_out) const;
  void guess_no_data();
  void count_waiting();
  void take_logarithms();
  void store_all();

  struct Waiting {
    std::size_t band, row;
    std::vector<double> values;
  };
  std::string name_;
  bool keeps_steps_;
  double no_data_;
  std::vector<MapStack::Band> bands_{1};
  std::size_t points_ = 0;
  std::vector<Waiting> waiting_;
};

/// Puts north, or the greater y, up, and works out how far apart the points are on the ground.
void orient(MapStack& stack, const MapBuilder& builder);

}  // namespace cell3d
