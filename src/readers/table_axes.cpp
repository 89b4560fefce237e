// Numbers in a table that are not heights: a size line, a header, a first column of labels.
#include <fmt/format.h>

#include <algorithm>

#include "readers/number.hpp"
#include "readers/table_layout.hpp"

namespace cell3d {
namespace {

using std::ranges::all_of, std::ranges::any_of, std::ranges::none_of;

// The mean difference where both have a value; NaN if they have none.
double distance(std::span<const double> a, std::span<const double> b) {
  HeightStatistics gaps;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (!std::isnan(a[i] - b[i])) gaps.add(std::abs(a[i] - b[i]));
  }
  return gaps.sum / static_cast<double>(gaps.count);
}

// The first of some rows, or columns, is an axis if it runs one way and lies much further from the
// second than the others lie from each other. The first row of a tilted plane does not.
//     2019  2020  2021
//      547   551   503
bool is_axis(const std::vector<Values>& lines) {
  if (lines.size() < 2 || lines[0].size() < 3 || !runs_one_way(lines[0]) || lines[1].empty())
    return false;
  double usual = lines.size() == 2 ? distance(lines[1], std::span(lines[1]).subspan(1)) : 0;
  for (std::size_t i = 2; i < lines.size(); ++i)
    usual = std::max(usual, distance(lines[i - 1], lines[i]));
  // A few random values may run one way, but hardly in even steps or beyond all the others.
  const auto [low, high] = std::ranges::minmax(lines[0]);
  const bool is_beyond =
      none_of(lines[1], [low = low, high = high](double v) { return v >= low && v <= high; });
  return (even_step(lines[0]) != 0 || (is_beyond && distance(lines[0], lines[1]) > 6 * usual)) &&
         distance(lines[0], lines[1]) > (runs_one_way(lines[1]) ? 20 : 3) * usual;
}

// `V1` and `V2` are names of one kind; `id` and `V1` are not.
bool are_alike(std::string_view a, std::string_view b) {
  const auto stem = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789.-") + 1);
  };
  const bool are_letters = a.size() == 1 && b.size() == 1 && !is_digit(b[0]) && a != "#";
  return stem(a) == stem(b) || (are_letters && !has_word(a, {"x", "y", "i", "t"}));
}

class AxisFinder {
 public:
  AxisFinder(const LineReader& reader, std::span<const Line> lines, const ReadOptions& options,
             TableLayout& layout)
      : reader_(reader),
        options_(options),
        layout_(layout),
        lines_(lines.subspan(layout.first_row)),
        rows_(examine(lines_, layout.syntax.separator)) {}

  void run() {
    if (layout_.names.empty()) skip_size_line();
    if (layout_.names.empty() && rows_.size() > 1 && is_header()) {
      const Cells header = rows_[0];
      drop_first_row();
      if (rows_.size() > 1 && rows_[0].size() == 1 && is_word(rows_[0][0]))
        drop_first_row();  // pandas names its index so
      take_labels(header, rows_, layout_);
    }
    if (!is_first_column_labels()) {
      refuse_inner_axis();
    } else {
      const bool has_axes = any_of(layout_.names, is_number);  // and so no other reading
      warn(fmt::format("the first column of numbers is taken for labels{}",
                       has_axes ? "" : "; if it is heights, give --header no"));
      ++layout_.syntax.labels;
      --layout_.syntax.most;
      if (!layout_.names.empty()) layout_.names.erase(layout_.names.begin());
      layout_.labels_are_guessed = true;
    }
  }

 private:
  void warn(std::string_view guess) const {
    options_.warn(reader_.describe(lines_[0], lines_[0].text.data(), guess));
  }
  [[noreturn]] void fail(std::string_view cause) const {
    reader_.fail(lines_[0], lines_[0].text.data(), cause);
  }
  void drop_first_row() {
    rows_.erase(rows_.begin());
    lines_ = lines_.subspan(1);
    ++layout_.first_row;
  }

  // One or two whole numbers, over rows of another length, give the size.
  //     3 2
  //     5 6 7
  void skip_size_line() {
    const Values size = values_of(rows_[0]);
    if (rows_.size() < 3 || size.size() > 2 || size.size() == rows_[1].size() ||
        rows_[1].size() != rows_[2].size() ||
        !all_of(size, [](double n) { return n >= 2 && n == std::floor(n); })) {
      return;
    }
    if (!std::ranges::contains(size, static_cast<double>(rows_[1].size()))) {
      if (layout_.syntax.separator != blanks) return;  // a row that ends in holes
      fail("this line may give a size, but the rows do not have it; give --header yes or no");
    }
    warn("this line is taken for the grid's size; if it is heights, give --header no");
    drop_first_row();
  }

  // A row of numbers is a header if it has a corner and runs one way, or if it is an axis. One that
  // may be either is refused.
  //         10  20        0  1  2
  //     5    7   9        7  3  9
  [[nodiscard]] bool is_header() const {
    const Cells& cells = rows_[0];
    const bool has_corner = cells[0].empty() || (is_word(cells[0]) && layout_.syntax.labels == 0);
    const Cells labels = column_of(std::span(rows_).subspan(1), 0);
    std::vector<Values> rows;
    for (const Cells& row : rows_)
      rows.push_back(values_of(row, std::max<std::size_t>(layout_.syntax.labels, 1), 500));
    const bool labels_count = labels.size() > 2 && counts(values_of(labels));
    if (has_corner && (counts(rows[0]) || labels_count)) return true;
    if (lines_[0].text.ends_with('"') && !lines_[1].text.ends_with('"') && runs_one_way(rows[0]))
      return true;

    const bool is_even = rows[0].size() > 2 && even_step(rows[0]) != 0;
    const bool runs_apart = is_axis(rows);
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i] = values_of(rows_[i], layout_.syntax.labels, 500);
    if ((has_corner && is_even) || runs_apart || is_axis(rows)) {
      warn("this row is taken for a header; if it is heights, give --header no");
      return true;
    }
    const bool may_have_corner = has_corner && cells.size() >= rows_[1].size() &&
                                 cells.size() > 1 && any_of(labels, is_filled) &&
                                 std::all_of(cells.begin() + 1, cells.end(), is_number);
    const bool may_count =
        counts(rows[0]) && rows[0].size() > (rows[0][0] == 0 ? 2U : 4U) && even_step(rows[1]) == 0;
    if (may_have_corner || may_count)
      fail("this row may be a header or heights; give --header yes or no");
    return false;
  }

  [[nodiscard]] std::vector<Values> first_columns() const {
    std::vector<Values> columns;
    for (std::size_t i = 0; i < std::min<std::size_t>(layout_.width, 30); ++i) {
      columns.push_back(values_of(column_of(rows_, layout_.syntax.labels + i)));
    }
    return columns;
  }

  // An axis with a name of its own is not heights, wherever it stands.
  void refuse_inner_axis() const {
    const std::vector<std::string>& names = layout_.names;
    std::vector<Values> columns = first_columns();
    for (std::size_t i = 1; i < std::min(columns.size(), names.size()); ++i) {
      std::swap(columns[0], columns[i]);
      if (is_word(names[i]) && !are_alike(names[i], names[0]) && is_axis(columns)) {
        fail(fmt::format("column {} is not heights; make it the first, or remove it",
                         quoted_token(names[i])));
      }
      std::swap(columns[0], columns[i]);
    }
  }

  // A first column is labels if it is an axis, or runs one way under a name unlike the next.
  //     time   s0  s1
  //      0.5    7   9
  [[nodiscard]] bool is_first_column_labels() const {
    const std::vector<std::string>& names = layout_.names;
    const std::vector<Values> columns = first_columns();
    if (columns.size() < 2 || !runs_one_way(columns[0])) return false;
    const Values numbers = values_of(names, 1);
    const bool is_corner =
        layout_.syntax.labels == 0 && runs_one_way(numbers) && !runs_one_way(values_of(names));
    const bool is_odd_name =
        names.size() > 1 && !is_number(names[0]) && !are_alike(names[0], names[1]);
    const bool is_only_odd_name = names.size() > 2 && are_alike(names[1], names[2]);
    const bool is_long = columns[0].size() > 2;
    const bool is_named_apart =
        is_corner ||
        (is_odd_name &&
         (counts(columns[0]) || (is_long && (is_only_odd_name || even_step(columns[0]) != 0))));
    return is_named_apart || is_axis(columns);
  }

  const LineReader& reader_;
  const ReadOptions& options_;
  TableLayout& layout_;
  std::span<const Line> lines_;
  std::vector<Cells> rows_;
};

}  // namespace

bool runs_one_way(std::span<const double> values) {
  const auto always = [&](auto compare) {
    return std::ranges::adjacent_find(values, std::not_fn(compare)) == values.end();
  };
  return values.size() > 1 && (always(std::less()) || always(std::greater()));
}

double even_step(std::span<const double> values) {
  if (values.size() < 2) return 0;
  const double step = (values.back() - values[0]) / static_cast<double>(values.size() - 1);
  const auto is_off = [step](double a, double b) {
    return !(std::abs(b - a - step) <= 0.1 * std::abs(step));
  };
  return std::ranges::adjacent_find(values, is_off) == values.end() ? step : 0;
}

bool counts(std::span<const double> values) {
  return even_step(values) == 1 && (values[0] == 0 || values[0] == 1);
}

void find_axes(const LineReader& reader, std::span<const Line> lines, const ReadOptions& options,
               TableLayout& layout) {
  if (options.header != false) AxisFinder(reader, lines, options, layout).run();
}

}  // namespace cell3d
