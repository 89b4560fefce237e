#include <fmt/format.h>

#include <ranges>

#include "readers/number.hpp"
#include "readers/table/layout.hpp"

namespace cell3d {
namespace {

using std::ranges::all_of, std::ranges::any_of, std::ranges::count_if;

constexpr std::size_t most_columns_compared = 30;

// Dates and times are labels too.
bool is_label(std::string_view cell) {
  return is_word(cell) ||
         (count_if(cell, [](char c) { return c == '-' || c == '/' || c == ':'; }) > 1 &&
          !cell_value(cell));
}

// `V1` and `V2` are names of one kind; `id` and `V1` are not.
bool are_alike(std::string_view a, std::string_view b) {
  const auto stem = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789.-") + 1);
  };
  const bool are_letters = a.size() == 1 && b.size() == 1 && !is_digit(b[0]) && a != "#";
  return stem(a) == stem(b) || (are_letters && !has_word(a, {"x", "y", "i", "t"}));
}

// Whether a column adds up, or averages, the columns from `first` to `end`.
bool sums_columns(std::span<const Cells> rows, std::size_t column, std::size_t first,
                  std::size_t end) {
  Values totals;
  std::vector<HeightStatistics> parts;
  for (const Cells& row : rows) {
    if (column >= row.size() || is_named_as_total(row[0])) continue;
    totals.push_back(cell_value(row[column]).value_or(NAN));
    parts.emplace_back();
    for (const double value : values_of(row, first, end - first)) {
      if (!std::isnan(value)) parts.back().add(value);
    }
  }
  return is_total_of(totals, parts);
}

// A total may have others before it, as `Mean` has `Sum`.
bool is_total_column(std::span<const Cells> rows, std::span<const std::string> names,
                     std::size_t first, std::size_t column) {
  constexpr std::size_t most_totals = 4;
  for (std::size_t end = column; end > first && end + most_totals > column; --end) {
    if (end >= names.size() || !is_named_as_total(names[end])) return false;
    if (sums_columns(rows, column, first, end)) return true;
  }
  return false;
}

// A first column is labels if it is an axis, or runs one way under a name unlike the next.
//     time   s0  s1
//      0.5    7   9
bool begins_with_labels(const std::vector<Values>& columns, const HeightColumns& found) {
  const std::vector<std::string>& names = found.names;
  if (columns.size() < 2 || !runs_one_way(columns[0])) return false;
  Values named_numbers = values_of(names, 1);
  if (!any_of(names | std::views::drop(1), is_word))
    std::erase_if(named_numbers, [](double value) { return std::isnan(value); });
  const bool is_corner = found.syntax.labels == 0 && runs_one_way(named_numbers) &&
                         (!is_number(names[0]) || !runs_one_way(values_of(names)));
  const bool is_odd_name =
      names.size() > 1 && !is_number(names[0]) && !are_alike(names[0], names[1]);
  const bool is_only_odd_name = names.size() > 2 && are_alike(names[1], names[2]);
  const bool is_like_axis =
      counts(columns[0]) ||
      (columns[0].size() > 2 && (is_only_odd_name || even_step(columns[0]) != 0));
  return is_corner || (is_odd_name && is_like_axis) || stands_as_axis(columns) ||
         (names.empty() && steps_alone(columns));
}

// An axis with a name of its own is not heights, wherever it stands.
std::optional<std::string> inner_axis(std::vector<Values> columns,
                                      std::span<const std::string> names) {
  for (std::size_t i = 1; i < std::min(columns.size(), names.size()); ++i) {
    std::swap(columns[0], columns[i]);
    if (is_word(names[i]) && !are_alike(names[i], names[0]) && stands_as_axis(columns))
      return names[i];
    std::swap(columns[0], columns[i]);
  }
  return std::nullopt;
}

}  // namespace

// A header names the columns from the right, so one that is short, or begins with an empty cell,
// has row labels under its corner. Words at either end are labels too.
//         V1  V2                V1  V2  site   Total
//     1    5   7                 5   7  north     12
HeightColumns find_number_columns(const TableSample& sample, const Heading& heading) {
  const std::vector<Cells> rows = sample.rows_from(heading.first_row);
  HeightColumns found{{.separator = sample.separator()}};
  if (rows.empty()) return found;
  const std::size_t widest = std::ranges::max(rows, {}, &Cells::size).size();
  std::vector<std::string> names(heading.header.begin(), heading.header.end());
  if (!names.empty() && widest == names.size() + 1) names.insert(names.begin(), "");
  const auto holds_labels = [&](std::size_t index) {
    const Cells cells = column_of(rows, index);
    const auto is_fit = [&](std::string_view cell) {
      return is_label(cell) || (index > 0 && cell.empty());
    };
    return (cells.size() > 1 || !names.empty()) && all_of(cells, is_fit) &&
           any_of(cells, is_filled);
  };

  std::size_t first = !names.empty() && names[0].empty() ? 1 : 0;
  while (first + 1 < widest && holds_labels(first)) ++first;
  std::size_t end = std::max(widest, first);
  for (; end > first + 1; --end) {
    if (holds_labels(end - 1)) continue;
    if (!is_total_column(rows, names, first, end - 1)) break;
    found.totals.push_back(names[end - 1]);
  }

  found.syntax.labels = first;
  found.count = end - first;
  if (end < widest) found.syntax.most = found.count;
  if (end < widest && names.size() > end) names.resize(end);
  if (first > 0 && first <= names.size()) found.corner = names[first - 1];
  found.names.assign(names.begin() + std::min(first, names.size()), names.end());
  return found;
}

HeightColumns find_height_columns(const TableSample& sample, const Heading& heading,
                                  const ReadOptions& options) {
  HeightColumns found = find_number_columns(sample, heading);
  if (options.header == false) return found;
  std::vector<Cells> rows = sample.rows_from(heading.first_row);
  // Labels start again in each step, so only the first is looked at.
  for (std::size_t i = 2; i < rows.size(); ++i) {
    const bool follows_gap = sample.line(heading.first_row + i).number >
                             sample.line(heading.first_row + i - 1).number + 1;
    if (follows_gap && rows[i][0] == rows[0][0] && !heading.header.empty()) rows.resize(i);
  }
  std::vector<Values> columns;
  for (std::size_t i = 0; i < std::min(found.count, most_columns_compared); ++i)
    columns.push_back(values_of(column_of(rows, found.syntax.labels + i)));

  if (!begins_with_labels(columns, found)) {
    if (const auto name = inner_axis(columns, found.names))
      sample.fail(heading.first_row,
                  fmt::format("column {} is not heights; make it the first, or remove it",
                              quoted_token(*name)));
    const bool has_false_corner =
        found.names.size() > 2 && is_word(found.names[0]) &&
        std::all_of(found.names.begin() + 1, found.names.end(), is_number);
    if (has_false_corner && !options.header)
      sample.fail(heading.first_row - 1,
                  fmt::format("this row may be a header, or heights of which {} is wrong; mend it, "
                              "or give --header yes",
                              quoted_token(found.names[0])));
    return found;
  }
  const bool has_axes = any_of(found.names, is_number);  // and so no other reading
  options.warn(sample.describe(
      heading.first_row, fmt::format("the first column of numbers is taken for labels{}",
                                     has_axes ? "" : "; if it is heights, give --header no")));
  ++found.syntax.labels;
  --found.syntax.most;
  --found.count;
  found.labels_are_guessed = true;
  if (found.names.empty()) return found;
  found.corner = found.names.front();
  found.names.erase(found.names.begin());
  return found;
}

}  // namespace cell3d
