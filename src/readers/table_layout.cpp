// The words of a table: its separator, titles, header and labels.
#include "readers/table_layout.hpp"

#include <algorithm>

#include "readers/number.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

using std::ranges::all_of, std::ranges::any_of, std::ranges::count_if, std::ranges::none_of;

bool is_meant_as_number(std::string_view cell) {
  return !cell.empty() &&
         (is_digit(cell[0]) || (cell_value(cell) ? is_number(cell) : !is_word(cell)));
}
// Dates and times are labels too.
bool is_label(std::string_view cell) {
  return is_word(cell) ||
         (count_if(cell, [](char c) { return c == '-' || c == '/' || c == ':'; }) > 1 &&
          !cell_value(cell));
}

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

}  // namespace

bool is_word(std::string_view cell) {
  if (cell.empty() || is_digit(cell[0])) return false;
  if (cell.starts_with('#'))
    return !cell_value(cell) && !cell.ends_with('!') && !cell.ends_with('?');
  const std::size_t start = cell.find_first_not_of("+-.($<>~?−–— ");
  return start != cell.npos && !is_digit(cell[start]) && !cell_value(cell);
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
  std::string spaced = ' ' + lower_case(name) + ' ';
  std::ranges::replace_if(spaced, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); }, ' ');
  return any_of(
      words, [&](std::string_view word) { return spaced.contains(' ' + std::string(word) + ' '); });
}

bool is_total(std::string_view label) {
  return is_word(label) &&
         has_word(label, {"total", "totals", "sum", "mean", "average", "all", "summe", "gesamt"});
}

std::vector<Cells> examine(std::span<const Line> lines, char separator) {
  std::vector<Cells> rows;
  for (std::size_t cells = 0; rows.size() < std::min<std::size_t>(lines.size(), 200) &&
                              (cells < 4000 || rows.size() < 6);) {
    cells += rows.emplace_back(split_cells(lines[rows.size()].text, separator)).size();
  }
  return rows;
}

Cells column_of(std::span<const Cells> rows, std::size_t index) {
  Cells cells;
  for (const Cells& row : rows) {
    if (any_of(row, is_filled) && !is_total(row[0]))
      cells.push_back(index < row.size() ? row[index] : "");
  }
  return cells;
}

// A header names the columns from the right, so one that is short, or begins with an empty cell,
// has row labels under its corner. Words at either end are labels too, and so is a total.
//         V1  V2                V1  V2  site   Total
//     1    5   7                 5   7  north     12
void take_labels(const Cells& header, std::span<const Cells> rows, TableLayout& layout) {
  const std::size_t widest = std::ranges::max(rows, {}, &Cells::size).size();
  std::vector<std::string>& names = layout.names = {header.begin(), header.end()};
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
  while (end > first + 1 &&
         (holds_labels(end - 1) || (end <= names.size() && is_total(names[end - 1]))))
    --end;
  for (std::size_t i = end; i < std::min(widest, names.size()); ++i) {
    if (!holds_labels(i)) layout.total = names[i];
  }
  if (end < widest) layout.syntax.most = end - first;
  if (end < widest && names.size() > end) names.resize(end);
  names.erase(names.begin(), names.begin() + std::min(first, names.size()));
  layout.syntax.labels = first;
  layout.width = end - first;
}

// Lines at the top that are mostly words are titles, and the first that is as wide as the rows is
// the header.
//     Survey of 2026
//     V1,V2,V3
TableLayout find_words(const LineReader& reader, std::span<const Line> lines,
                       const ReadOptions& options) {
  TableLayout layout{
      {.separator = choose_separator(lines.first(std::min<std::size_t>(lines.size(), 200)))}};
  const std::vector<Cells> rows = examine(lines, layout.syntax.separator);
  long width = 0;
  for (const Cells& row : rows) width = std::max(width, count_if(row, is_meant_as_number));

  Cells header;
  std::size_t& first = layout.first_row;
  for (; first < rows.size(); ++first) {
    const Cells& row = rows[first];
    const long numbers = count_if(row, is_meant_as_number);
    const bool is_wide = count_if(row, is_filled) >= width - 1 && (row.size() > 1 || width == 1);
    // A header's corner is a word over numbers, or is empty and has such a word after it.
    const Cells& below = rows[std::min(first + 2, rows.size() - 1)];
    const std::size_t lead = row[0].empty() && row.size() > 1 ? 1 : 0;
    const bool has_corner = header.empty() && is_word(row[lead]) && lead < below.size() &&
                            is_number(below[lead]) &&
                            ((numbers > 2 && runs_one_way(values_of(row, lead + 1, 500))) ||
                             count_if(row, is_word) > 1 || numbers == 0);
    const bool holds_heights = (is_number(row[0]) || (numbers > 0 && 2 * numbers >= width &&
                                                      2 * count_if(row, is_word) <= numbers)) &&
                               !has_corner;
    const bool is_only_holes = any_of(row, is_filled) &&
                               all_of(row, [](auto cell) { return cell_value(cell).has_value(); });
    if (!header.empty() && (holds_heights || is_only_holes)) break;
    if (options.header == true && header.empty() && is_wide) {
      header = row;
      continue;
    }
    if (holds_heights || is_only_holes || (is_wide && numbers > 0 && options.header == false))
      break;
    if (row.back().starts_with('"') && std::ranges::count(lines[first].text, '"') % 2 == 1) {
      reader.fail(lines[first], row.back().data(),
                  "a quoted cell runs past the end of this line; take the line break out of it");
    }
    if (is_wide && row.size() >= header.size() + (header.empty() ? 0 : 1)) header = row;
  }
  if (first < rows.size()) take_labels(header, std::span(rows).subspan(first), layout);
  return layout;
}

}  // namespace cell3d
