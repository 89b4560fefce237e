// A matrix as spreadsheets, R and pandas save it.
#include <algorithm>
#include <deque>
#include <utility>

#include "heightmap/grid_builder.hpp"
#include "heightmap/parse_lines.hpp"
#include "heightmap/table_cells.hpp"
#include "heightmap/table_layout.hpp"
#include "heightmap/text_formats.hpp"

namespace cell3d {
namespace {

struct TableRow {
  ParsedRow parsed;  // with no heights if every cell is empty
  DecimalMarks marks;
  std::size_t filled_columns = 0;
};

class TableReader {
 public:
  TableReader(const LineReader& reader, const TableLayout& layout, long first_line,
              const ReadOptions& options)
      : reader_(reader), layout_(layout), first_line_(first_line), grid_(reader, options) {}

  void read(std::span<const Line> lines) {
    parse_lines(
        lines, [this](const Line& line) { return parse(line); },
        [this](TableRow row, const Line& line) { take(std::move(row), line); });
  }

  Heightmap finish() {
    marks_.verify(layout_.separator);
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
  [[nodiscard]] TableRow parse(const Line& line) const {
    thread_local std::vector<std::string_view> cells;
    split_cells(line.text, layout_.separator, longest_map_side + 3, cells);
    if (std::ranges::all_of(cells, &std::string_view::empty)) return {};
    if (layout_.has_numeric_index && !cell_value(cells.front())) {
      reader_.fail(line, cells.front().data(),
                   quoted_token(cells.front()) + " is not a row number; remove totals and notes");
    }

    TableRow row;
    std::vector<double> values;
    values.reserve(cells.size());
    for (const std::string_view cell :
         std::span(cells).subspan(std::min(layout_.first_column, cells.size()))) {
      const auto value = cell_value(cell);
      if (!value) fail_at_cell(line, cell);
      if (!std::isnan(*value)) row.marks.note(cell, line, reader_);
      if (values.size() == longest_map_side) fail_too_wide(reader_, line, cell.data());
      values.push_back(*value);
      if (!cell.empty()) row.filled_columns = values.size();
    }
    row.parsed.row.heights = row.parsed.statistics.add(values, grid_.store());
    return row;
  }

  [[noreturn]] void fail_at_cell(const Line& line, std::string_view cell) const {
    reader_.fail(
        line, cell.data(),
        quoted_token(cell) + " is not a height; a cell must be a plain number, empty or NA" +
            (line.number == first_line_ ? ", unless --header yes makes this row a header" : ""));
  }

  // Empty rows between others are holes. Those at the end are a spreadsheet's leftovers.
  void take(TableRow row, const Line& line) {
    if (row.parsed.row.heights.empty() && empty_rows_.size() < longest_map_side) {
      return empty_rows_.push_back(line.number);
    }
    for (const long number : std::exchange(empty_rows_, {})) {
      if (grid_.columns() > 0) grid_.add({}, {{}, number});
    }
    grid_.add(std::move(row.parsed), line);
    marks_.add(row.marks);
    filled_columns_ = std::max(filled_columns_, row.filled_columns);
  }

  const LineReader& reader_;
  TableLayout layout_;
  long first_line_;
  GridBuilder grid_;
  DecimalMarks marks_;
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
  const auto rows = std::span(head).subspan(layout.first_row);
  if (rows.empty()) {
    if (reader.next().empty()) return {};
    reader.fail(head.back(), head.back().text.data(), "there are still no heights by this line");
  }
  TableReader table(reader, layout, rows.front().number, options);
  table.read(rows);
  for (auto lines = reader.next(); !lines.empty(); lines = reader.next()) table.read(lines);
  return table.finish();
}

}  // namespace cell3d
