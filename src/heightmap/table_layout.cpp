#include "heightmap/table_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cell3d/support/text.hpp"
#include "heightmap/table_cells.hpp"

namespace cell3d {
namespace {

using Cells = std::vector<std::string_view>;
using CellSpan = std::span<const std::string_view>;

constexpr std::size_t lines_examined = 200;

bool is_text(std::string_view cell) { return !cell_value(cell); }
bool is_number(std::string_view cell) { return !std::isnan(cell_value(cell).value_or(NAN)); }
// Text that is not merely a mistyped number.
bool is_word(std::string_view cell) {
  return is_text(cell) && cell.find_first_of("0123456789") > 1;
}
bool is_filled(std::string_view cell) { return !cell.empty(); }

Cells cells_of(const Line& line, char separator) {
  Cells cells;
  split_cells(line.text, separator, longest_map_side + 2, cells);
  return cells;
}

// The separator that splits the most lines into numbers. A comma may be a decimal mark, so the
// others come first.
char choose_separator(std::span<const Line> lines) {
  const std::string_view first = lines.front().text;
  if (first.size() == 5 && first.starts_with("sep=")) return first.back();
  lines = lines.last(std::min<std::size_t>(lines.size(), 8));
  char best = ';';
  long most = 0;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const long count = std::ranges::count_if(lines, [&](const Line& line) {
      const Cells cells = cells_of(line, separator);
      return cells.size() > 1 && std::ranges::any_of(cells, is_number);
    });
    if (count > most) {
      most = count;
      best = separator;
    }
  }
  return most > 0 ? best : ',';
}

// The step by which the cells count, as labels or coordinates do; 0 if they do not.
double counting_step(CellSpan cells) {
  if (cells.size() < 2 || !std::ranges::all_of(cells, is_number)) return 0;
  const auto value = [&](std::size_t i) { return cell_value(cells[i]).value_or(0); };
  const double step = value(1) - value(0);
  for (std::size_t i = 2; i < cells.size(); ++i) {
    if (!(std::abs(value(i) - value(i - 1) - step) <= 0.02 * std::abs(step))) return 0;
  }
  return step;
}

bool counts_from(CellSpan cells, double start) {
  return counting_step(cells) == 1 && cell_value(cells.front()) == start &&
         cell_value(cells.back()) == start + static_cast<double>(cells.size() - 1);
}

bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, lower_case(cell)) > 0;
}

bool names_points(CellSpan header) {
  const auto has = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(header, [&](auto cell) { return is_one_of(cell, names); });
  };
  return has({"x", "lon", "long", "lng", "longitude", "easting"}) &&
         has({"y", "lat", "latitude", "northing"}) && header.size() <= 8;
}

// `V1` and `V2` are names of one kind; `id` and `V1` are not.
bool are_alike(std::string_view a, std::string_view b) {
  const auto stem = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  return stem(a) == stem(b) ||
         (a.size() == 1 && b.size() == 1 && !is_one_of(a, {"x", "y", "i", "#"}));
}

class Inference {
 public:
  Inference(const LineReader& reader, std::span<const Line> lines, const ReadOptions& options)
      : reader_(reader), lines_(lines), options_(options) {
    layout_.separator = choose_separator(lines);
    for (const Line& line : lines) {
      rows_.push_back(cells_of(line, layout_.separator));
      width_ = std::max(width_, std::ranges::count_if(rows_.back(), is_number));
    }
  }

  TableLayout run() {
    std::optional<std::size_t> header;
    std::size_t& first = layout_.first_row;
    for (std::size_t row = 0; row < rows_.size() && !holds_heights(rows_[row]); ++row) {
      if (std::ranges::none_of(rows_[row], is_text)) continue;
      if (rows_[row].back().starts_with('"') &&
          std::ranges::count(lines_[row].text, '"') % 2 == 1) {
        fail(row, "a quoted cell runs past the end of this line; take the line break out of it");
      }
      header = is_title(rows_[row]) ? std::nullopt : std::optional(row);
      first = row + 1;
    }
    while (first < rows_.size() && std::ranges::none_of(rows_[first], is_filled)) ++first;
    if (!header && first < rows_.size() && options_.header.value_or(true) &&
        (options_.header || is_numeric_header(first))) {
      header = first++;
    }
    if (first == rows_.size()) return layout_;

    labels_ = labels_from(first);
    if (labels_.size() > 1 && std::ranges::all_of(labels_, is_text)) layout_.first_column = 1;
    if (header) read_header(*header);
    layout_.has_numeric_index =
        layout_.first_column == 1 && std::ranges::any_of(labels_, is_number);
    return layout_;
  }

 private:
  [[noreturn]] void fail(std::size_t row, std::string_view cause) const {
    reader_.fail(lines_[row], lines_[row].text.data(), cause);
  }

  [[nodiscard]] Cells labels_from(std::size_t first) const {
    Cells labels;
    for (std::size_t row = first; row < rows_.size(); ++row) {
      if (std::ranges::any_of(rows_[row], is_filled)) labels.push_back(rows_[row].front());
    }
    return labels;
  }

  // A row of numbers with a slip in it is still a row, and must be reported, not skipped.
  [[nodiscard]] bool holds_heights(const Cells& cells) const {
    const long numbers = std::ranges::count_if(cells, is_number);
    return numbers > 0 && (!is_text(cells.front()) || 2 * numbers >= width_);
  }

  [[nodiscard]] bool is_title(const Cells& cells) const {
    const long filled = std::ranges::count_if(cells, is_filled);
    return filled < width_ - 1 || (filled == 1 && width_ > 1 && is_filled(cells.front()));
  }

  [[nodiscard]] bool is_numeric_header(std::size_t row) const {
    CellSpan cells = rows_[row];
    if (row + 1 == rows_.size()) return false;
    if (cells.size() > 1 && cells.back().empty()) cells = cells.first(cells.size() - 1);
    const CellSpan rest = cells.subspan(1);
    const bool has_corner =
        cells.front().empty() || (is_word(cells.front()) && !is_text(rows_[row + 1].front()));
    if (has_corner && counting_step(rest) != 0) return true;
    if (const Cells labels = labels_from(row + 1); cells.front().empty() && labels.size() > 2) {
      if (counts_from(labels, 0) || counts_from(labels, 1)) return true;
    }
    if (cells.front().empty() && !rest.empty() && std::ranges::all_of(rest, is_number) &&
        is_filled(rows_[row + 1].front())) {
      fail(row, "this row may be a header, or heights after a hole; give --header yes or no");
    }
    if (cells.size() > 2 && counts_from(cells, 0)) {
      fail(row, "this row may be a header, or heights that count from 0; give --header yes or no");
    }
    return false;
  }

  void read_header(std::size_t row) {
    Cells names = rows_[row];
    while (names.size() > 1 && names.back().empty()) names.pop_back();
    if (names_points(names)) {
      fail(row,
           "this is a list of x,y,z points, not a matrix of heights; grid it first, as "
           "gdal_grid does");
    }
    const Cells& below = rows_[layout_.first_row];
    const bool counts = counts_from(labels_, 0) || counts_from(labels_, 1);
    // R's write.table leaves the index column's header out altogether.
    const bool lacks_corner = below.size() == names.size() + 1 && is_filled(below.back()) &&
                              (counts || layout_.first_column == 1);
    const bool has_odd_corner = names.size() > 1 && !are_alike(names[0], names[1]) &&
                                (counts || (is_text(names[0]) && is_number(names[1])));
    if (names.front().empty() || lacks_corner || has_odd_corner) layout_.first_column = 1;
    if (has_odd_corner && !names.front().empty()) {
      options_.warn(reader_.describe(
          lines_[row], names[0].data(),
          "warning: column " + quoted_token(names[0]) + " is taken for row labels, not heights"));
    }
    layout_.named_columns = names.size() - (lacks_corner ? 0 : layout_.first_column);
  }

  const LineReader& reader_;
  std::span<const Line> lines_;
  const ReadOptions& options_;
  std::vector<Cells> rows_;
  long width_ = 0;  // the most numbers in a row
  Cells labels_;    // the first cell of each row of heights
  TableLayout layout_;
};

}  // namespace

TableLayout infer_layout(const LineReader& reader, std::span<const Line> lines,
                         const ReadOptions& options) {
  return Inference(reader, lines.first(std::min(lines.size(), lines_examined)), options).run();
}

}  // namespace cell3d
