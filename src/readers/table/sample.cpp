#include "readers/table/sample.hpp"

#include <stdexcept>

#include "readers/number.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

using std::ranges::all_of, std::ranges::any_of, std::ranges::count_if, std::ranges::none_of;

constexpr std::size_t most_sample_rows = 200;
constexpr std::size_t most_sample_cells = 4000;  // unless that is fewer rows than:
constexpr std::size_t least_sample_rows = 6;

// The separator is the one that splits the most lines into numbers. A comma may be a decimal mark
// or lead to a colour, so the others come first. Blanks also pad cells, so they come last.
//     1,5;2,5       1, 2, 3       1,0xff 2
char choose_separator(std::span<const Line> lines) {
  if (lines[0].text.size() == 5 && lines[0].text.starts_with("sep=")) return lines[0].text.back();
  std::vector<Line> latest;  // with numbers; titles come first, and empty rows last
  for (auto line = lines.rbegin(); line != lines.rend() && latest.size() < 8; ++line) {
    if (any_of(line->text, is_digit) || lower_case(line->text.substr(0, 9)).contains("nan") ||
        line->text.starts_with("inf") || line->text.starts_with("-inf"))
      latest.push_back(*line);
  }
  char best = blanks;
  long most = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    const long count = count_if(latest, [&](const Line& line) {
      const Cells cells = split_cells(line.text, separator, 64);
      const auto is_color = [](std::string_view cell) {
        const std::string token = lower_case(cell.substr(0, cell.find(' ')));
        return token.starts_with("0x") ||
               (token.size() > 1 && token[0] == '#' &&
                token.find_first_not_of("0123456789abcdef", 1) == token.npos);
      };
      return cells.size() > 1 &&
             (any_of(cells, is_meant_as_number) || (is_filled(cells[0]) && cell_value(cells[0]))) &&
             (separator != ',' || none_of(cells, is_color));
    });
    if (count > most) std::tie(most, best) = std::pair(count, separator);
  }
  return best;
}

// The mean difference where both have a value; NaN if they have none.
double distance(std::span<const double> a, std::span<const double> b) {
  HeightStatistics gaps;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (!std::isnan(a[i] - b[i])) gaps.add(std::abs(a[i] - b[i]));
  }
  return gaps.sum / static_cast<double>(gaps.count);
}

}  // namespace

TableSample::TableSample(const LineReader& reader, std::span<const Line> lines)
    : reader_(reader),
      lines_(std::from_range, lines.first(std::min(lines.size(), 2 * most_sample_rows))),
      separator_(choose_separator(lines.first(std::min(lines.size(), most_sample_rows)))) {}

std::vector<Cells> TableSample::rows_from(std::size_t first) const {
  std::vector<Cells> rows;
  std::size_t cells = 0;
  for (std::size_t i = first; i < std::min(lines_.size(), first + most_sample_rows); ++i) {
    cells += rows.emplace_back(split_cells(lines_[i].text, separator_)).size();
    if (cells >= most_sample_cells && rows.size() >= least_sample_rows) break;
  }
  return rows;
}

std::string TableSample::describe(std::size_t row, std::string_view cause, const char* at) const {
  return reader_.describe(line(row), at != nullptr ? at : line(row).text.data(), cause);
}

void TableSample::fail(std::size_t row, std::string_view cause, const char* at) const {
  throw std::runtime_error(describe(row, cause, at));
}

Cells column_of(std::span<const Cells> rows, std::size_t index) {
  Cells cells;
  for (const Cells& row : rows) {
    if (any_of(row, is_filled) && !is_named_as_total(row[0]))
      cells.push_back(index < row.size() ? row[index] : "");
  }
  return cells;
}

bool is_word(std::string_view cell) {
  if (cell.empty() || is_digit(cell[0])) return false;
  if (cell.starts_with('#'))
    return !cell_value(cell) && !cell.ends_with('!') && !cell.ends_with('?');
  const std::size_t start = cell.find_first_not_of("+-.($<>~?−–— ");
  return start != cell.npos && !is_digit(cell[start]) && !cell_value(cell);
}

bool is_meant_as_number(std::string_view cell) {
  return !cell.empty() &&
         (is_digit(cell[0]) || (cell_value(cell) ? is_number(cell) : !is_word(cell)));
}

bool is_named_as_total(std::string_view label) {
  return is_word(label) &&
         has_word(label, {"total", "totals", "sum", "mean", "average", "all", "summe", "gesamt"});
}

bool is_total_of(std::span<const double> values, std::span<const HeightStatistics> parts) {
  bool are_sums = true, are_means = true, has_any = false;
  for (std::size_t i = 0; i < std::min(values.size(), parts.size()); ++i) {
    const HeightStatistics& part = parts[i];
    if (std::isnan(values[i]) || part.count == 0) continue;
    const double largest = std::max(-part.min, part.max);
    const double rounding =
        0.005 * largest + (values[i] == std::floor(values[i]) && largest >= 5 ? 0.5 : 0);
    const auto count = static_cast<double>(part.count);
    are_sums &= std::abs(values[i] - part.sum) <= rounding * std::sqrt(count);
    are_means &= std::abs(values[i] - part.sum / count) <= rounding;
    has_any = true;
  }
  return has_any && (are_sums || are_means);
}

// An axis runs one way and lies much further from the
// second than the others lie from each other. The first row of a tilted plane does not.
//     2019  2020  2021
//      547   551   503
bool stands_as_axis(const std::vector<Values>& lines) {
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

bool steps_alone(const std::vector<Values>& lines) {
  if (lines.size() < 2 || even_step(lines[0], 1e-9) == 0 || runs_one_way(lines[1])) return false;
  // A few heights may step evenly by chance, but hardly as years.
  const bool are_years = all_of(lines[0], [](double value) {
    return value >= 1800 && value <= 2200 && value == std::floor(value);
  });
  return lines[0].size() >= (are_years ? 3U : 6U);
}

}  // namespace cell3d
