#pragma once

#include <optional>

#include "cell3d/heightmap/read.hpp"
#include "heightmap/lines.hpp"

namespace cell3d {

/// Gathers the rows of a text map, and holds them to the limits as they come.
class GridBuilder {
 public:
  GridBuilder(const LineReader& reader, const ReadOptions& options)
      : reader_(reader), options_(options) {}

  /// Fails if `row`, which is being read from `line` at `at`, has no room for one more point.
  void check_room(const MapRow& row, const Line& line, const char* at) const {
    if (row.heights.size() == longest_map_side) fail_too_wide(line, at);
  }
  void add(MapRow row, const HeightStatistics& statistics, const Line& line);

  [[nodiscard]] int columns() const { return map_.columns; }
  Heightmap finish();

 private:
  [[noreturn]] void fail_too_wide(const Line& line, const char* at) const;

  struct Width {
    std::size_t points;
    long line;
  };
  const LineReader& reader_;
  const ReadOptions& options_;
  Heightmap map_;
  std::size_t stored_ = 0;
  std::vector<Width> widths_;
};

Heightmap read_fdf(LineReader& reader, const ReadOptions& options);
Heightmap read_table(LineReader& reader, const ReadOptions& options);

}  // namespace cell3d
