// Nothing that may be a height is left out in silence: it is read, refused, or warned of.
#include "heightmap/table_layout.hpp"

#include <algorithm>

#include "heightmap/table_cells.hpp"
#include "heightmap/table_clues.hpp"

namespace cell3d {
namespace {

using namespace clues;
using std::ranges::all_of, std::ranges::any_of, std::ranges::count_if, std::ranges::none_of;
using Cells = std::vector<std::string_view>;

constexpr std::size_t lines_examined = 200;

// Without the empty ones at the end.
Cells cells_of(const Line& line, char separator) {
  Cells cells;
  split_cells(line.text, separator, longest_map_side + 2, cells);
  while (cells.size() > 1 && cells.back().empty()) cells.pop_back();
  return cells;
}

// The separator that splits the most lines into numbers. A comma may be a decimal mark, so the
// others come first.
char choose_separator(std::span<const Line> lines) {
  const std::string_view first = lines.front().text;
  if (first.size() == 5 && first.starts_with("sep=")) return first.back();
  lines = lines.last(std::min<std::size_t>(lines.size(), 8));
  char best = ',';
  long most = 0;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const long count = count_if(lines, [&](const Line& line) {
      const Cells cells = cells_of(line, separator);
      return cells.size() > 1 && any_of(cells, is_meant_as_number);
    });
    // Spaces also pad cells and group digits, so they separate only where nothing else does.
    if (count > most && (separator != ' ' || most == 0)) {
      most = count;
      best = separator;
    }
  }
  return best;
}

class Inference {
 public:
  Inference(const LineReader& reader, std::span<const Line> lines, const ReadOptions& options)
      : reader_(reader), lines_(lines), options_(options) {
    layout_.separator = choose_separator(lines);
    for (const Line& line : lines) {
      rows_.push_back(cells_of(line, layout_.separator));
      width_ = std::max(width_, count_if(rows_.back(), is_meant_as_number));
    }
  }

  TableLayout run() {
    const auto header = find_header();
    if (layout_.first_row == rows_.size()) return layout_;
    const Cells labels = column(0, layout_.first_row);
    if (labels.size() > 1 && all_of(labels, is_word)) layout_.first_column = 1;
    if (header) read_header(*header);
    layout_.has_numeric_index = layout_.first_column > 0 && any_of(labels, is_number);
    return layout_;
  }

 private:
  [[noreturn]] void fail(std::size_t row, std::string_view cause) const {
    reader_.fail(lines_[row], lines_[row].text.data(), cause);
  }
  void warn(std::size_t row, std::string_view cell, const std::string& guess) const {
    options_.warn(reader_.describe(lines_[row], cell.data(), "warning: " + guess));
  }

  [[nodiscard]] Cells column(std::size_t index, std::size_t first_row) const {
    Cells cells;
    for (const Cells& row : std::span(rows_).subspan(first_row)) {
      if (any_of(row, is_filled)) cells.push_back(index < row.size() ? row[index] : "");
    }
    return cells;
  }

  // A row of numbers with slips in it is still a row, and must be reported, not skipped.
  [[nodiscard]] bool holds_heights(const Cells& cells) const {
    if (cells.front().empty() && none_of(cells, is_number)) return false;
    if (any_of(cells, is_number) && !is_text(cells.front())) return true;
    const long numbers = count_if(cells, is_meant_as_number);
    return numbers > 0 && 2 * numbers >= width_;
  }

  [[nodiscard]] bool is_title(const Cells& cells) const {
    return count_if(cells, is_filled) < width_ - 1 || (cells.size() == 1 && width_ > 1);
  }

  // Also moves `first_row` past the titles and the header.
  std::optional<std::size_t> find_header() {
    std::optional<std::size_t> header;
    std::size_t& first = layout_.first_row;
    for (std::size_t row = 0; row < rows_.size() && !holds_heights(rows_[row]); ++row) {
      if (none_of(rows_[row], is_text)) continue;
      if (rows_[row].back().starts_with('"') &&
          std::ranges::count(lines_[row].text, '"') % 2 == 1) {
        fail(row, "a quoted cell runs past the end of this line; take the line break out of it");
      }
      if (!is_title(rows_[row])) {
        if (options_.header == false) break;
        header = row;
      }
      first = row + 1;
    }
    while (first < rows_.size() && none_of(rows_[first], is_filled)) ++first;
    if (header || first == rows_.size() || options_.header == false) return header;
    if (!options_.header && !is_numeric_header(first)) return std::nullopt;
    header = first++;
    if (first < rows_.size() && is_index_name(rows_[first])) ++first;
    return header;
  }

  // pandas gives the index's name a row of its own.
  static bool is_index_name(const Cells& cells) { return cells.size() == 1 && is_word(cells[0]); }

  [[nodiscard]] bool is_numeric_header(std::size_t row) const {
    if (row + 1 == rows_.size()) return false;
    const Cells& cells = rows_[row];
    const CellSpan rest = CellSpan(cells).subspan(1);
    const Cells labels = column(0, row + (is_index_name(rows_[row + 1]) ? 2 : 1));
    const bool has_corner =
        cells.front().empty() || (is_word(cells.front()) && none_of(labels, is_text));
    if (has_corner &&
        (counts(rest) || (counts(labels) && (labels.size() > 2 || any_of(rest, is_word)))))
      return true;
    if (has_corner && rest.size() > 2 && step_between(rest) != 0) {
      warn(row, cells.front(),
           "this row and the first column are taken for coordinates; if they are heights, give "
           "--header no");
      return true;
    }
    const auto is_quoted = [](const Line& line) { return line.text.ends_with('"'); };
    if (step_between(cells) == 1 && is_quoted(lines_[row]) && !is_quoted(lines_[row + 1]))
      return true;

    if (cells.front().empty() && !rest.empty() && all_of(rest, is_number) &&
        any_of(labels, is_filled) && cells.size() >= rows_[row + 1].size()) {
      fail(row, "this row may be a header, or heights after a hole; give --header yes or no");
    }
    if (counts_from(cells, 0)) {
      fail(row, "this row may be a header, or heights that count from 0; give --header yes or no");
    }
    return false;
  }

  // A column with a name unlike the next one's, which runs as labels do and heights do not.
  [[nodiscard]] bool is_named_index(const Cells& names, std::size_t index) const {
    if (index + 1 >= names.size() || are_alike(names[index], names[index + 1])) return false;
    const Cells cells = column(index, layout_.first_row);
    if (index > 0) return counts(cells);  // an index that was saved, read as data and saved again
    const double step = step_between(cells);
    return counts(cells) || all_of(cells, is_text) || (is_text(names[0]) && is_number(names[1])) ||
           (cells.size() > 2 && step != 0 &&
            step != step_between(column(index + 1, layout_.first_row)));
  }

  void read_header(std::size_t row) {
    const Cells& names = rows_[row];
    if (names_points(names)) {
      fail(row,
           "this is a list of x,y,z points, not a matrix of heights; grid it first, as gdal_grid "
           "does");
    }
    // R's write.table leaves the index column's header out altogether.
    const std::size_t widest =
        std::ranges::max(std::span(rows_).subspan(layout_.first_row), {}, &Cells::size).size();
    const bool lacks_corner = widest == names.size() + 1;
    std::size_t& first = layout_.first_column;
    if (names.front().empty() || lacks_corner) first = 1;
    if (const Cells labels = column(0, layout_.first_row);
        lacks_corner && !names.front().empty() && !counts(labels) && any_of(labels, is_number)) {
      warn(row, names.front(),
           "the header is one name short, so the first column is taken for row labels");
    }
    if (!lacks_corner && is_named_index(names, first)) {
      warn(row, names[first],
           "column " + quoted_token(names[first]) + " is taken for row labels, not heights");
      ++first;
    }
    layout_.named_columns = names.size() - (lacks_corner ? 0 : first);
  }

  const LineReader& reader_;
  std::span<const Line> lines_;
  const ReadOptions& options_;
  std::vector<Cells> rows_;
  long width_ = 0;  // the most numbers in a row
  TableLayout layout_;
};

}  // namespace

TableLayout infer_layout(const LineReader& reader, std::span<const Line> lines,
                         const ReadOptions& options) {
  return Inference(reader, lines.first(std::min(lines.size(), lines_examined)), options).run();
}

}  // namespace cell3d
