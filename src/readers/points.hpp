#pragma once

#include <deque>

#include "readers/table_layout.hpp"

namespace cell3d {

/// A narrow table that may be a list of points on a regular lattice, in any order.
///     x    y    z
///     0    0  547
///     30   0  551
class PointList {
 public:
  static bool may_be(const TableLayout& layout) { return layout.width >= 3 && layout.width <= 12; }

  /// `is_declared` says that the file's name makes it a list.
  PointList(const LineReader& reader, const TableLayout& layout, bool is_declared,
            MapBuilder& builder);

  void add(std::span<const Line> lines);
  [[nodiscard]] std::size_t size() const { return points_.size(); }
  /// Whether two points share a place, as none in a list do.
  [[nodiscard]] bool has_repeats() const;
  /// Gives the builder the grid. Returns false for what is a matrix after all, and throws for a
  /// list that is not regular.
  bool build();

 private:
  [[nodiscard]] bool refuse_if_list(std::string_view cause) const;

  const LineReader& reader_;
  CellSyntax syntax_;
  MapBuilder& builder_;
  std::size_t x_ = 0, y_ = 1, z_ = 2;  // the columns
  std::vector<std::string> variables_;
  bool is_declared_;
  bool is_geographic_ = false;
  bool numbers_rows_ = false;  // y grows towards the viewer
  bool is_broken_ = false;     // a row lacks a coordinate
  std::deque<Vec3> points_;
  std::size_t empty_rows_ = 0;
  TableMarks marks_;
};

}  // namespace cell3d
