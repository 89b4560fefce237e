// Text with a row a line: .fdf, and tables as spreadsheets, numpy, R and pandas save them.
#include <fmt/format.h>

#include <deque>
#include <map>
#include <utility>

#include "readers/formats.hpp"
#include "readers/parse_lines.hpp"
#include "readers/points.hpp"

namespace cell3d {
namespace {

// A table's first lines. They are copied, since the layout shows only over several batches.
class Head {
 public:
  /// Reads on until there are `count` lines. Returns false if the text ends first.
  bool extend(LineReader& reader, std::size_t count) {
    while (lines.size() < count && bytes_ < 64'000'000) {
      const auto batch = reader.next();
      if (batch.empty()) return false;
      const char* const start = batch.front().text.data();
      const std::string& copy =
          copies_.emplace_back(start, batch.back().text.data() + batch.back().text.size() + 1);
      for (const Line& line : batch)
        lines.push_back({{&copy[line.text.data() - start], line.text.size()}, line.number});
      bytes_ += copy.size();
    }
    return true;
  }

  std::vector<Line> lines;

 private:
  std::deque<std::string> copies_;
  std::size_t bytes_ = 0;
};

class MatrixReader {
 public:
  MatrixReader(const LineReader& reader, const TableLayout& layout, MapBuilder& builder)
      : reader_(reader), layout_(layout), builder_(builder) {}

  void read(std::span<const Line> lines) {
    parse_lines(
        lines, [this](const Line& line) { return parse(line); },
        [this](Row row, const Line& line) { take(std::move(row), line); });
  }

  void finish() {
    marks_.verify(layout_.syntax.separator);
    Heightmap& map = builder_.map;
    // Columns at the end with neither a name nor a value come from trailing separators.
    map.columns = std::min(map.columns, static_cast<int>(std::max(filled_, layout_.names.size())));
    check_widths();
    place_by_axes();
    if (!layout_.total.empty())
      builder_.warn("the column " + quoted_token(layout_.total) + " is left out");
    if (!builder_.options.band && blocks_.size() > 1 && blocks_[0] > 1 &&
        std::ranges::count(blocks_, blocks_[0]) == std::ssize(blocks_)) {
      builder_.warn(fmt::format(
          "its {} equal blocks of rows, which may be time steps, are joined; see --band",
          blocks_.size()));
    }
    if (builder_.options.band) map.bands = static_cast<int>(blocks_.size());
  }

 private:
  struct Row {
    MapBuilder::Row packed;
    std::size_t width = 0, filled = 0;
    std::string_view label;
    DecimalMarks marks;
  };

  [[nodiscard]] Row parse(const Line& line) const {
    ParsedCells cells = parse_cells(reader_, line, layout_.syntax);
    Row row{{}, cells.values.size(), cells.filled, cells.label, cells.marks};
    if (cells.filled > 0) row.packed = builder_.pack(cells.values);
    cells.colors.shrink_to_fit();
    row.packed.stored.colors = std::move(cells.colors);
    row.packed.statistics.colored = cells.colored;
    return row;
  }

  // Empty rows between others are holes. Those at either end are a spreadsheet's leftovers.
  void take(Row row, const Line& line) {
    const auto fail = [&](std::string_view cause) { reader_.fail(line, line.text.data(), cause); };
    if (row.filled == 0 && row.label.empty()) {
      if (++empty_rows_ > most_empty_rows) fail("over two million empty rows");
      if (row.width == 0 || blocks_.empty()) return;
      ++holes_;
      last_line_ = line.number;
      return;
    }
    if (is_total(row.label))
      return builder_.options.warn(
          reader_.describe(line, row.label.data(), quoted_token(row.label) + " is left out"));
    if (line.number > last_line_ + 1 || blocks_.empty()) blocks_.push_back(0);
    last_line_ = line.number;
    ++blocks_.back();
    const std::size_t holes = std::exchange(holes_, 0);
    if (builder_.options.band && *builder_.options.band != std::ssize(blocks_)) return;

    if (layout_.syntax.labels > 0) take_label(row.label, line);
    const std::string fault =
        size_fault(static_cast<double>(std::max<std::size_t>(row.width, builder_.map.columns)),
                   static_cast<double>(builder_.map.rows.size() + holes + 1));
    if (!fault.empty()) fail(fault);
    for (std::size_t i = 0; i < holes; ++i) builder_.add(MapBuilder::Row());
    builder_.add(std::move(row.packed));
    marks_.add(reader_, line, row.marks);
    filled_ = std::max(filled_, row.filled);
    stored_ += row.width;
    if (++widths_[row.width].rows == 1) widths_[row.width].first_line = line.number;
  }

  void take_label(std::string_view label, const Line& line) {
    labels_.push_back(cell_value(label).value_or(hole));
    const auto latest = std::span(labels_).last(std::min<std::size_t>(labels_.size(), 3));
    if (layout_.labels_are_guessed && latest.size() > 1 && !runs_one_way(latest)) {
      reader_.fail(
          line, line.text.data(),
          "the first column ran like labels up to here; if it is heights, give --header no");
    }
    if (std::isnan(labels_.back()) && !std::isnan(labels_[0]) && !label.empty()) {
      reader_.fail(line, label.data(),
                   quoted_token(label) + " is not a row number; remove totals and notes");
    }
  }

  void check_widths() const {
    if (widths_.empty()) return;
    // Only now is this known, since later rows might have filled the grid. Padding takes no memory.
    const Heightmap& map = builder_.map;
    if (map.points() > 1'000'000 && stored_ <= map.points() / 10) {
      reader_.fail(
          {{}, widths_.rbegin()->second.first_line}, nullptr,
          fmt::format(
              "this row is so much longer than others that a grid of {}x{} would be 90% padding",
              map.columns, map.row_count()));
    }
    const auto usual = std::max_element(widths_.rbegin(), widths_.rend(), [](auto a, auto b) {
      return a.second.rows < b.second.rows;
    });
    if (usual->first == 0)
      reader_.fail({{}, usual->second.first_line}, nullptr,
                   "most lines, like this one, are text and not heights");
    for (const auto& [width, rows] : widths_) {
      if (width == usual->first ||
          std::min(width, usual->first) >= static_cast<std::size_t>(map.columns))
        continue;
      return builder_.options.warn(reader_.describe(
          {{}, rows.first_line}, nullptr,
          fmt::format("this row is {} long where others are {}; missing points are holes", width,
                      usual->first)));
    }
  }

  // Numbers along both edges are coordinates, unless they only count.
  void place_by_axes() {
    std::vector<double> xs;
    for (const std::string& name : layout_.names) xs.push_back(cell_value(name).value_or(hole));
    if (!runs_one_way(xs) || !runs_one_way(labels_) || (counts(xs) && counts(labels_))) return;
    if (even_step(xs) == 0 || even_step(labels_) == 0)
      builder_.warn("its axes step unevenly, but it is drawn in even steps");
    const auto step = [](const std::vector<double>& axis) {
      return (axis.back() - axis[0]) / static_cast<double>(axis.size() - 1);
    };
    builder_.map.placement = {{xs[0], labels_[0]}, {step(xs), 0}, {0, step(labels_)}};
  }

  struct Width {
    long rows = 0, first_line = 0;
  };
  const LineReader& reader_;
  const TableLayout& layout_;
  MapBuilder& builder_;
  TableMarks marks_;
  std::map<std::size_t, Width> widths_;
  std::vector<double> labels_;
  std::vector<long> blocks_;  // the rows in each run of lines that no blank or comment breaks
  long last_line_ = 0;
  std::size_t empty_rows_ = 0, holes_ = 0, filled_ = 0, stored_ = 0;
};

// A list has no limit on its lines, so a table is one if it is narrow and too long for a matrix.
bool read_as_points(LineReader& reader, Head& head, const TableLayout& layout, bool is_declared,
                    MapBuilder& builder) {
  PointList points(reader, layout, is_declared, builder);
  bool has_more = true;
  for (std::size_t taken = layout.first_row; has_more && points.size() <= longest_map_side;
       taken = head.lines.size()) {
    has_more = head.extend(reader, taken + 1) && head.lines.size() > taken;
    points.add(std::span(head.lines).subspan(taken));
  }
  if (has_more && points.size() > longest_map_side && !points.has_repeats()) {
    for (auto lines = reader.next(); !lines.empty(); lines = reader.next()) points.add(lines);
  }
  return points.build();
}

}  // namespace

void read_table(Input& input, bool is_fdf, MapBuilder& builder) {
  LineReader reader(input);
  Head head;
  TableLayout layout{{.is_fdf = is_fdf}};
  if (!is_fdf) {
    head.extend(reader, 32);
    if (head.lines.empty()) return;
    layout = find_words(reader, head.lines, builder.options);
    if (layout.width == 0) {
      const Line& line = head.lines[std::min(layout.first_row, head.lines.size()) -
                                    (layout.first_row > 0 ? 1 : 0)];
      reader.fail(line, line.text.data(),
                  "there are no heights by this line, " + quoted_token(line.text));
    }
    if (PointList::may_be(layout) &&
        read_as_points(reader, head, layout, input.extension() == ".xyz", builder))
      return;
    find_axes(reader, head.lines, builder.options, layout);
  }
  MatrixReader matrix(reader, layout, builder);
  matrix.read(std::span(head.lines).subspan(layout.first_row));
  for (auto lines = reader.next(); !lines.empty(); lines = reader.next()) matrix.read(lines);
  matrix.finish();
}

}  // namespace cell3d
