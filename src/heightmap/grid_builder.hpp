#pragma once

#include "cell3d/heightmap/read.hpp"
#include "heightmap/lines.hpp"

namespace cell3d {

struct ParsedRow {
  MapRow row;
  HeightStatistics statistics;
};

/// Gathers the rows of a text map, and holds them to the limits as they come.
class GridBuilder {
 public:
  GridBuilder(const LineReader& reader, const ReadOptions& options)
      : reader_(reader), options_(options) {}

  void add(ParsedRow parsed, const Line& line);

  [[nodiscard]] int columns() const { return map_.columns; }
  [[nodiscard]] HeightStore& store() const { return *map_.store; }
  Heightmap finish();

 private:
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

/// For the point at `at`, which is one too many for its row.
[[noreturn]] void fail_too_wide(const LineReader& reader, const Line& line, const char* at);

}  // namespace cell3d
