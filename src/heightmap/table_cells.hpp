// The cells of a CSV or TSV line, and the numbers in them.
#pragma once

#include <optional>

#include "heightmap/lines.hpp"

namespace cell3d {

/// Splits a line at separators outside quotes, into cells without their quotes and padding.
/// A space as the separator stands for any run of blanks. Stops after `most` cells.
void split_cells(std::string_view line, char separator, std::size_t most,
                 std::vector<std::string_view>& cells);

/// A cell's value, with a decimal point or comma: NaN if it is empty or says `NA`, none if it is
/// text. The byte after the cell must be readable.
std::optional<double> cell_value(std::string_view cell);

/// `1,234` may be a thousand times what it seems. This weighs the evidence of a whole table.
class DecimalMarks {
 public:
  /// Takes note of a cell that holds a number.
  void note(std::string_view cell, const Line& line, const LineReader& reader);
  /// Takes in the notes on later lines.
  void add(const DecimalMarks& later);
  /// Throws if some mark may have separated thousands.
  void verify(char separator) const;

 private:
  struct Mark {
    bool is_decimal = false;  // seen where it cannot separate thousands
    std::string doubt;        // the error, should its first other use be unsettled
  };
  Mark point_, comma_;
  bool has_whole_numbers_ = false;
};

}  // namespace cell3d
