// A matrix as spreadsheets, R and pandas save it.
#include <algorithm>
#include <deque>
#include <utility>

#include "heightmap/grid_builder.hpp"
#include "heightmap/table_cells.hpp"
#include "heightmap/table_layout.hpp"
#include "heightmap/text_formats.hpp"

namespace cell3d {
namespace {

class TableReader {
 public:
  TableReader(const LineReader& reader, const TableLayout& layout, const ReadOptions& options)
      : reader_(reader),
        layout_(layout),
        grid_(reader, options),
        marks_(reader, layout.separator) {}

  void read(const Line& line) {
    split_cells(line.text, layout_.separator, longest_map_side + 3, cells_);
    if (std::ranges::all_of(cells_, &std::string_view::empty)) {
      empty_rows_.push_back(line.number);
      if (empty_rows_.size() <= longest_map_side) return;
    }
    // Empty rows between others are holes. Those at the end are a spreadsheet's leftovers.
    for (const long number : std::exchange(empty_rows_, {})) {
      if (grid_.columns() > 0) grid_.add({}, {}, {{}, number});
    }
    if (layout_.has_numeric_index && !cell_value(cells_.front())) {
      reader_.fail(line, cells_.front().data(),
                   quoted_token(cells_.front()) + " is not a row number; remove totals and notes");
    }

    values_.clear();
    for (const std::string_view cell :
         std::span(cells_).subspan(std::min(layout_.first_column, cells_.size()))) {
      const auto value = cell_value(cell);
      if (!value)
        reader_.fail(
            line, cell.data(),
            quoted_token(cell) + " is not a height; a cell must be a plain number, empty or NA" +
                (grid_.columns() == 0 ? ", unless --header yes makes this row a header" : ""));
      if (!std::isnan(*value)) marks_.note(cell, line);
      if (values_.size() == longest_map_side) fail_too_wide(reader_, line, cell.data());
      values_.push_back(*value);
      if (!cell.empty()) filled_columns_ = std::max(filled_columns_, values_.size());
    }
    HeightStatistics statistics;
    const auto heights = statistics.add(values_, grid_.store());
    grid_.add({heights}, statistics, line);
  }

  Heightmap finish() {
    marks_.verify();
    Heightmap map = grid_.finish();
    // Columns at the end with neither a name nor a value come from trailing separators.
    map.columns =
        std::min(map.columns, static_cast<int>(std::max(filled_columns_, layout_.named_columns)));
    for (MapRow& row : map.rows) {
      if (std::ssize(row.heights) > map.columns) row.heights = row.heights.first(map.columns);
    }
    return map;
  }

 private:
  const LineReader& reader_;
  TableLayout layout_;
  GridBuilder grid_;
  DecimalMarks marks_;
  std::vector<std::string_view> cells_;
  std::vector<double> values_;
  std::vector<long> empty_rows_;
  std::size_t filled_columns_ = 0;
};

}  // namespace

Heightmap read_table(LineReader& reader, const ReadOptions& options) {
  // The layout shows only over several lines, which may be very long, so they are copied.
  constexpr std::size_t lines_needed = 32;
  std::deque<std::string> copies;
  std::vector<Line> head;
  for (std::size_t bytes = 0; head.size() < lines_needed && bytes < 16'000'000;) {
    const auto lines = reader.next();
    if (lines.empty()) break;
    for (const Line& line : lines) {
      const std::string& copy = copies.emplace_back(std::string(line.text) + '\n');
      head.push_back({{copy.data(), line.text.size()}, line.number});
      bytes += copy.size();
    }
  }
  if (head.empty()) return {};

  const TableLayout layout = infer_layout(reader, head, options);
  TableReader table(reader, layout, options);
  for (const Line& line : std::span(head).subspan(layout.first_row)) table.read(line);
  for (auto lines = reader.next(); !lines.empty(); lines = reader.next()) {
    for (const Line& line : lines) table.read(line);
  }
  return table.finish();
}

}  // namespace cell3d
