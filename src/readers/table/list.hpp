#pragma once

#include "readers/points.hpp"
#include "readers/table/layout.hpp"

namespace cell3d {

/// A narrow table that may be a list of points.
///     x    y    z
///     0    0  547
///     30   0  551
class ListReader {
 public:
  static bool may_be(const HeightColumns& columns) {
    return std::max(columns.count, columns.names.size()) >= 3 && columns.count <= 12;
  }

  /// `is_declared` says that the file's name makes it a list.
  ListReader(const LineReader& reader, const HeightColumns& columns, bool is_declared,
             MapBuilder& builder);

  void add(std::span<const Line> lines);
  [[nodiscard]] const PointList& list() const { return list_; }
  /// As `grid_points`.
  bool finish();

 private:
  const LineReader& reader_;
  CellSyntax syntax_;
  MapBuilder& builder_;
  std::size_t x_ = 0, y_ = 1, z_ = 2;  // the columns
  std::vector<std::string> variables_;
  std::string z_name_;
  PointList list_;
  std::size_t empty_rows_ = 0;
  TableMarks marks_;
};

}  // namespace cell3d
