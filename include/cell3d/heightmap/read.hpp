#pragma once

#include <functional>
#include <mdspan>
#include <optional>
#include <string>

#include "cell3d/heightmap/heightmap.hpp"

namespace cell3d {

enum class MapFormat { fdf, csv, raster };

struct ReadOptions {
  std::optional<MapFormat> format;  ///< By default, the first bytes decide.
  /// Whether a table has a header row; else it is inferred. With false, no number is a label.
  std::optional<bool> header;
  /// The value that marks a hole, in place of the file's own. With NaN none does, nor is guessed.
  std::optional<double> no_data;
  std::string variable;
  std::optional<int> band;  ///< From 1.
  /// Without `band`, the step of a series to read, from 0; the last if there are fewer.
  int step = 0;
  bool takes_log = false;          ///< Values of 0 or less are then holes.
  bool flip_y = false;             ///< The first row is the southern one.
  bool allows_no_heights = false;  ///< A grid that is all holes is no error.
  bool is_growing = false;         ///< It is still being written, so a last step may be unfinished.
  bool tells_of_bands = true;      ///< `warn` is told if there are several and none is chosen.
  /// The GDAL module, which is loaded only for a raster. A program that links `cell3d::cell3d` has
  /// the module's folder on its run path, so the name is enough.
  std::string raster_module = "cell3d-gdal.so";
  /// Told what was odd, but not wrong, about the file.
  std::function<void(const std::string&)> warn = [](const std::string&) {};
  /// Told the share read so far, or a negative number if the size is unknown. It may throw.
  std::function<void(double)> progress = [](double) {};
  /// Told the path of each side file that was read, such as a header or a `.prj`.
  std::function<void(const std::string&)> note_file = [](const std::string&) {};
};

/// Reads a file, or standard input for `-`. The map has at least one height.
/// Throws std::runtime_error with a message of the form `file:line:column: cause` or `file: cause`.
Heightmap read_heightmap(const std::string& path, const ReadOptions& options = {});

struct MapStack;

/// Reads a file's steps one at a time, in time that grows with their number and not its square.
/// Steps that a file yields only in order, as a packed one does, are read at once and kept.
class StepReader {
 public:
  explicit StepReader(std::string path) : path_(std::move(path)) {}
  /// Of the options, only `step` may change from one call to the next.
  Heightmap read(const ReadOptions& options);

 private:
  std::string path_;
  std::shared_ptr<const MapStack> kept_;
};

/// The same as `read_heightmap`, for bytes in memory. `name` stands for the file's.
Heightmap parse_heightmap(std::string_view bytes, const std::string& name,
                          const ReadOptions& options = {});

/// A map of `height_at(column, row)`, with the first row to the north. NaN is a hole, and no other
/// value is. Throws std::runtime_error if it has no height, or is over the limits.
Heightmap make_heightmap(std::size_t columns, std::size_t rows,
                         const std::function<double(int, int)>& height_at);

/// The same for a matrix in memory, such as `std::mdspan(heights.data(), rows, columns)`.
template <class Value, class Extents, class Layout>
Heightmap make_heightmap(std::mdspan<Value, Extents, Layout> heights) {
  return make_heightmap(heights.extent(1), heights.extent(0),
                        [heights](int column, int row) -> double { return heights[row, column]; });
}

}  // namespace cell3d
