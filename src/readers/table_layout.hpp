// Nothing that may be a height is left out in silence: it is read, refused, or told of.
#pragma once

#include "readers/builder.hpp"
#include "readers/cells.hpp"

namespace cell3d {

/// Where the heights are in a table that may have titles, headers and labels.
struct TableLayout {
  CellSyntax syntax;
  std::size_t first_row = 0;       ///< Among the lines given.
  std::vector<std::string> names;  ///< Of the columns of heights, if there is a header.
  std::size_t width = 0;           ///< The most heights in any of the first rows.
  std::string total;  ///< The name of a last column that is left out for being a total.
  /// The last column of labels was told from heights only by running one way, as it must go on to.
  bool labels_are_guessed = false;
};

/// The layout that words show, from a table's first lines.
TableLayout find_words(const LineReader& reader, std::span<const Line> lines,
                       const ReadOptions& options);

/// Also sets aside the numbers that are not heights: a size line, a header, a first column.
/// Throws where it would have to guess.
void find_axes(const LineReader& reader, std::span<const Line> lines, const ReadOptions& options,
               TableLayout& layout);

using Cells = std::vector<std::string_view>;
using Values = std::vector<double>;

/// Enough of a table's first lines to show its layout, as cells.
std::vector<Cells> examine(std::span<const Line> lines, char separator);
/// Sets the layout's names, and the labels on either side of its heights.
void take_labels(const Cells& header, std::span<const Cells> rows, TableLayout& layout);
/// It leaves out empty rows and totals.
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
/// Whether a row or column with this name is worked out from the others.
bool is_total(std::string_view label);
/// Whether `name` has one of `words`: `POINT_X` and `x (m)` both have `x`, and `X1` has not.
bool has_word(std::string_view name, std::initializer_list<std::string_view> words);

/// Whether there are at least two values, each greater than the one before or each less.
bool runs_one_way(std::span<const double> values);
/// The step between values that are evenly spaced, to within rounding; else 0.
double even_step(std::span<const double> values);
/// Whether the values count up from 0 or 1, as row numbers do.
bool counts(std::span<const double> values);

}  // namespace cell3d
