// The cells of a line of text, and the numbers in them.
#pragma once

#include <array>
#include <optional>

#include "cell3d/raster/rgb.hpp"
#include "readers/lines.hpp"

namespace cell3d {

/// As a separator, it stands for any run of spaces and tabs.
inline constexpr char blanks = ' ';

/// A line's cells, without their quotes and padding, and without empty ones at the end.
std::vector<std::string_view> split_cells(std::string_view line, char separator,
                                          std::size_t most = 1 << 17);

/// A cell's value: NaN if it is empty or says `NA`, none if it is text. A decimal comma, Fortran's
/// `D` and Unicode's minus are understood.
std::optional<double> cell_value(std::string_view cell);

/// A spreadsheet may leave a million empty rows, but a pipe of them must end.
inline constexpr std::size_t most_empty_rows = 1 << 21;

/// How a line uses the point and the comma, in that order: `1.234` may be a thousand times what it
/// seems.
struct DecimalMarks {
  std::array<bool, 2> is_decimal{};        ///< Seen where it cannot separate thousands.
  std::array<std::string_view, 2> doubts;  ///< The first cell in which it may.
  bool has_small_whole = false;
  bool has_ungrouped = false;  ///< A number over 999 with no separator.

  void note(std::string_view number);
};

/// Weighs the evidence of all a table's lines.
class TableMarks {
 public:
  void add(const LineReader& reader, const Line& line, const DecimalMarks& marks);
  /// Throws if a mark may have separated thousands.
  void verify(char separator) const;

 private:
  DecimalMarks all_;
  std::array<std::string, 2> errors_;
};

/// Which of a line's cells are heights, and how they are written.
struct CellSyntax {
  char separator = blanks;
  bool is_fdf = false;         ///< Commas lead only to colours.
  std::size_t labels = 0;      ///< The cells before the heights.
  std::size_t most = 1 << 17;  ///< Any after this many heights are labels too.
};

struct ParsedCells {
  std::span<double> values;  ///< They last until the thread's next call.
  std::vector<Rgb> colors;
  std::size_t colored = 0;
  std::size_t filled = 0;  ///< The values up to the last cell that is not empty.
  std::string_view label;  ///< The last before the heights.
  std::size_t length = 0;  ///< How far along the line it has read.
  DecimalMarks marks;
};

/// Splits and reads a line in one pass. Throws for a cell that is not a height.
ParsedCells parse_cells(const LineReader& reader, const Line& line, const CellSyntax& syntax,
                        std::size_t start = 0);

}  // namespace cell3d
