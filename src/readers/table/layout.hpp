// Where the heights are in a table that may have titles, a header and labels.
// Nothing that may be a height is left out in silence: it is read, refused, or told of.
#pragma once

#include "readers/builder.hpp"
#include "readers/table/sample.hpp"

namespace cell3d {

/// What stands over the rows.
struct Heading {
  std::size_t first_row = 0;
  Cells header;  ///< Empty if there is none.
};

/// Passes over titles, and finds a header that has words in it.
Heading find_named_heading(const TableSample& sample, const ReadOptions& options);
/// For a matrix with no such header: passes over a line that gives its size, and finds a header of
/// numbers. `labels` is the count of columns of words at the left.
Heading find_numbered_heading(const TableSample& sample, Heading named, std::size_t labels,
                              const ReadOptions& options);

/// Which cells of each row are heights.
struct HeightColumns {
  CellSyntax syntax;
  std::size_t count = 0;            ///< The most in any of the first rows.
  std::vector<std::string> names;   ///< If there is a header.
  std::string corner;               ///< The name over the last column of labels.
  std::vector<std::string> totals;  ///< The names of columns that are left out for being totals.
  /// The last column of labels was told from heights only by running one way, as it must go on to.
  bool labels_are_guessed = false;
};

/// All but the columns of words at either end, and totals.
HeightColumns find_number_columns(const TableSample& sample, const Heading& heading);
/// For a matrix: the same, less a first column of numbers that are labels.
HeightColumns find_height_columns(const TableSample& sample, const Heading& heading,
                                  const ReadOptions& options);

}  // namespace cell3d
