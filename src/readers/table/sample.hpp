// The first step in reading a table: its first lines, split into cells.
#pragma once

#include "readers/axes.hpp"
#include "readers/cells.hpp"

namespace cell3d {

using Cells = std::vector<std::string_view>;
using Values = std::vector<double>;

/// Enough of a table to show its layout.
class TableSample {
 public:
  /// Chooses the separator. The lines' text must outlive the sample.
  TableSample(const LineReader& reader, std::span<const Line> lines);

  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] const Line& line(std::size_t row) const {
    return lines_[std::min(row, lines_.size() - 1)];
  }
  /// Some rows from this one on.
  [[nodiscard]] std::vector<Cells> rows_from(std::size_t first) const;

  /// `name:line:column: cause`, for the start of a row or for a place in it.
  [[nodiscard]] std::string describe(std::size_t row, std::string_view cause,
                                     const char* at = nullptr) const;
  [[noreturn]] void fail(std::size_t row, std::string_view cause, const char* at = nullptr) const;

 private:
  const LineReader& reader_;
  std::vector<Line> lines_;
  char separator_;
};

/// It leaves out empty rows, and those that are named as totals.
Cells column_of(std::span<const Cells> rows, std::size_t index);

template <class Texts>
Values values_of(const Texts& cells, std::size_t first = 0, std::size_t most = 1 << 17) {
  Values values;
  for (std::size_t i = first; i < cells.size() && values.size() < most; ++i)
    values.push_back(cell_value(cells[i]).value_or(NAN));
  return values;
}

inline bool is_filled(std::string_view cell) { return !cell.empty(); }
inline bool is_number(std::string_view cell) { return !std::isnan(cell_value(cell).value_or(NAN)); }
/// A word is text that cannot be a number gone wrong, as `1 200`, `-` and `#VALUE!` may be. Those
/// are left for the parser to refuse.
bool is_word(std::string_view cell);
/// Whether it is a number, or one gone wrong.
bool is_meant_as_number(std::string_view cell);

/// Whether a row or column with this name may be worked out from the others.
bool is_named_as_total(std::string_view label);
/// Whether each of `values` is the sum of its `parts`, or each their mean, to within rounding.
bool is_total_of(std::span<const double> values, std::span<const HeightStatistics> parts);

/// Whether the first of some rows, or columns, is an axis and not heights.
bool stands_as_axis(const std::vector<Values>& lines);
/// Whether the first goes up in exact steps, as years do, while the next wanders.
bool steps_alone(const std::vector<Values>& lines);

}  // namespace cell3d
