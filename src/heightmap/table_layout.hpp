#pragma once

#include "cell3d/heightmap/read.hpp"
#include "heightmap/lines.hpp"

namespace cell3d {

/// Where the matrix is in a table that may have titles, a header row and an index column.
struct TableLayout {
  char separator = ',';
  std::size_t first_row = 0;     ///< Among the lines given.
  std::size_t first_column = 0;  ///< After any columns of labels.
  bool has_numeric_index = false;
  std::size_t named_columns = 0;  ///< How many columns of heights the header names.
};

/// Works the layout out from a table's first lines. Throws where it would have to guess.
TableLayout infer_layout(const LineReader& reader, std::span<const Line> lines,
                         const ReadOptions& options);

}  // namespace cell3d
