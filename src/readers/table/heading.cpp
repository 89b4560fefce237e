#include "readers/table/layout.hpp"

namespace cell3d {
namespace {

using std::ranges::all_of, std::ranges::any_of, std::ranges::count_if;

constexpr std::size_t most_compared = 500;  // cells of a row

// What a line at the top of a table is like, beside `below`, a row that is surely of heights.
class TopLine {
 public:
  TopLine(const Cells& cells, const Cells& below, long width)
      : cells_(cells),
        below_(below),
        width_(width),
        numbers_(count_if(cells, is_meant_as_number)) {}

  [[nodiscard]] bool is_wide() const {
    return count_if(cells_, is_filled) >= width_ - 1 && (cells_.size() > 1 || width_ == 1);
  }
  [[nodiscard]] bool has_numbers() const { return numbers_ > 0; }
  [[nodiscard]] bool is_mostly_numbers() const { return numbers_ > 0 && 2 * numbers_ >= width_; }
  [[nodiscard]] bool is_all_values() const {
    return any_of(cells_, is_filled) &&
           all_of(cells_, [](auto cell) { return cell_value(cell).has_value(); });
  }

  // A word over numbers, then numbers that run one way, and no other word over numbers but a total.
  //     lr    16   32   64
  //     0.1  0.7  0.8  0.9
  [[nodiscard]] bool is_cornered_header() const {
    const std::size_t corner = cells_[0].empty() && cells_.size() > 1 ? 1 : 0;
    const auto is_over_number = [&](std::size_t i) {
      return is_word(cells_[i]) && i < below_.size() && is_number(below_[i]);
    };
    Values numbers;
    for (std::size_t i = corner + 1; i < std::min(cells_.size(), most_compared); ++i) {
      if (is_over_number(i) && !is_named_as_total(cells_[i])) return false;
      if (is_number(cells_[i])) numbers.push_back(*cell_value(cells_[i]));
    }
    const bool is_marked =
        (is_over_number(corner) && (numbers.size() > 2 || count_if(cells_, is_word) > 1)) ||
        (!is_number(cells_[0]) && cells_.size() <= below_.size() &&
         is_named_as_total(cells_.back()));
    return is_marked && runs_one_way(numbers);
  }
  [[nodiscard]] bool holds_heights() const {
    return is_number(cells_[0]) || is_mostly_numbers() || is_all_values();
  }

 private:
  const Cells& cells_;
  const Cells& below_;
  long width_;
  long numbers_;
};

// One or two whole numbers, over rows of another length, give the size.
//     3 2
//     5 6 7
bool is_size_line(const TableSample& sample, std::size_t row) {
  const std::vector<Cells> rows = sample.rows_from(row);
  const Values size = values_of(rows[0]);
  if (rows.size() < 3 || size.size() > 2 || size.size() == rows[1].size() ||
      rows[1].size() != rows[2].size() ||
      !all_of(size, [](double n) { return n >= 2 && n == std::floor(n); }))
    return false;
  if (std::ranges::contains(size, static_cast<double>(rows[1].size()))) return true;
  if (sample.separator() != blanks) return false;  // a row that ends in holes
  sample.fail(row,
              "this line may give a size, but the rows do not have it; give --header yes or no");
}

enum class Verdict { heights, header, likely_header, either };

// A row of numbers is a header if it has a corner and runs one way, or if it is an axis.
//         10  20        0  1  2
//     5    7   9        7  3  9
Verdict judge_first_row(const TableSample& sample, std::size_t row, std::size_t labels) {
  const std::vector<Cells> rows = sample.rows_from(row);
  if (rows.size() < 2) return Verdict::heights;
  const auto values_from = [&](std::size_t column) {
    std::vector<Values> all;
    all.reserve(rows.size());
    for (const Cells& cells : rows) all.push_back(values_of(cells, column, most_compared));
    return all;
  };
  const std::vector<Values> whole = values_from(labels),
                            past_corner = values_from(std::max(labels, 1UL));
  const Cells& cells = rows[0];
  const Cells side = column_of(std::span(rows).subspan(1), 0);
  const bool has_corner = cells[0].empty() || (is_word(cells[0]) && labels == 0);
  const bool is_quoted_alone =
      sample.line(row).text.ends_with('"') && !sample.line(row + 1).text.ends_with('"');
  if (has_corner && (counts(past_corner[0]) || (side.size() > 2 && counts(values_of(side)))))
    return Verdict::header;
  if (is_quoted_alone && runs_one_way(past_corner[0])) return Verdict::header;

  const bool is_even = past_corner[0].size() > 2 && even_step(past_corner[0]) != 0;
  if ((has_corner && is_even) || stands_as_axis(past_corner) || stands_as_axis(whole))
    return Verdict::likely_header;

  const bool may_have_corner = has_corner && cells.size() >= rows[1].size() && cells.size() > 1 &&
                               any_of(side, is_filled) &&
                               std::all_of(cells.begin() + 1, cells.end(), is_number);
  const bool may_count = counts(whole[0]) && whole[0].size() > (whole[0][0] == 0 ? 2U : 4U) &&
                         even_step(whole[1]) == 0;
  return may_have_corner || may_count || steps_alone(whole) ? Verdict::either : Verdict::heights;
}

}  // namespace

// Lines at the top that are mostly words are titles, and the first that is as wide as the rows is
// the header.
//     Survey of 2026
//     V1,V2,V3
Heading find_named_heading(const TableSample& sample, const ReadOptions& options) {
  const std::vector<Cells> rows = sample.rows_from(0);
  long width = 0;
  for (const Cells& row : rows) width = std::max(width, count_if(row, is_meant_as_number));

  Heading heading;
  for (std::size_t& at = heading.first_row; at < rows.size(); ++at) {
    const Cells& row = rows[at];
    const TopLine line(row, rows[std::min(at + 2, rows.size() - 1)], width);
    const bool is_first = heading.header.empty();
    if (is_first && line.is_wide() &&
        (options.header == true || (options.header != false && line.is_cornered_header()))) {
      heading.header = row;
      continue;
    }
    if (line.holds_heights() || (line.is_wide() && line.has_numbers() && options.header == false))
      break;
    if (row.back().starts_with('"') && std::ranges::count(sample.line(at).text, '"') % 2 == 1)
      sample.fail(at, "a quoted cell runs past the end of this line; take the line break out of it",
                  row.back().data());
    if (line.is_wide() && row.size() > heading.header.size()) heading.header = row;
  }
  if (heading.first_row < rows.size()) return heading;
  sample.fail(rows.size() - 1, "there are no heights by this line, " +
                                   quoted_token(sample.line(rows.size() - 1).text));
}

Heading find_numbered_heading(const TableSample& sample, Heading named, std::size_t labels,
                              const ReadOptions& options) {
  if (!named.header.empty() || options.header == false) return named;
  std::size_t row = named.first_row;
  if (is_size_line(sample, row))
    options.warn(sample.describe(
        row++, "this line is taken for the grid's size; if it is heights, give --header no"));
  const Verdict verdict = judge_first_row(sample, row, labels);
  if (verdict == Verdict::heights) return {row};
  if (verdict == Verdict::either)
    sample.fail(row, "this row may be a header or heights; give --header yes or no");
  if (verdict == Verdict::likely_header)
    options.warn(
        sample.describe(row, "this row is taken for a header; if it is heights, give --header no"));
  const std::vector<Cells> rows = sample.rows_from(row);
  const bool names_index =
      rows.size() > 2 && rows[1].size() == 1 && is_word(rows[1][0]);  // as pandas does
  return {row + (names_index ? 2 : 1), rows[0]};
}

}  // namespace cell3d
