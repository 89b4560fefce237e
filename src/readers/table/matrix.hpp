#pragma once

#include <map>

#include "readers/table/layout.hpp"

namespace cell3d {

/// Reads the rows of a table whose layout is known.
class MatrixReader {
 public:
  MatrixReader(const LineReader& reader, HeightColumns columns, MapBuilder& builder)
      : reader_(reader), columns_(std::move(columns)), builder_(builder) {}

  void read(std::span<const Line> lines);
  void finish();

 private:
  struct Row {
    MapBuilder::Row packed;
    std::size_t width = 0, filled = 0;
    std::string_view label;
    Values values;  // only if it has a label, and so may be a total or part of one
    DecimalMarks marks;
  };
  struct Width {
    long rows = 0, first_line = 0;
  };

  [[nodiscard]] Row parse(const Line& line) const;
  void take(Row row, const Line& line);
  bool leaves_out_as_total(const Row& row, const Line& line);
  void start_block();
  void take_label(std::string_view label, const Line& line);
  void check_widths() const;
  std::size_t choose_block();
  void place_by_axes(std::span<const double> ys);

  const LineReader& reader_;
  HeightColumns columns_;
  MapBuilder& builder_;
  TableMarks marks_;
  std::map<std::size_t, Width> widths_;
  Values labels_;
  std::vector<std::size_t>
      blocks_;                    // the rows in each run of lines that no blank or comment breaks
  bool are_blocks_equal_ = true;  // all but the last
  std::vector<HeightStatistics> sums_;  // of each column, in this block
  Values leading_total_;
  std::string leading_total_fault_;
  long last_line_ = 0;
  std::size_t rows_ = 0, empty_rows_ = 0, holes_ = 0, filled_ = 0, stored_ = 0;
};

}  // namespace cell3d
