#include "readers/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "readers/builder.hpp"
#include "readers/number.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

constexpr std::array missing_marks{"na", "n/a", "#n/a", "<na>", "null", "none"};
constexpr std::string_view unicode_minus = "−";

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Takes a cell, and leaves `at` past its separator: beyond `end` if that was the last.
std::string_view take_cell(const char*& at, const char* end, char separator) {
  while (separator == blanks && at < end && is_blank(*at)) ++at;
  const char* const start = at;
  for (bool in_quotes = false; at < end; ++at) {
    in_quotes ^= *at == '"';
    if (!in_quotes && (separator == blanks ? is_blank(*at) : *at == separator)) break;
  }
  const std::string_view cell = trimmed({start, at++});
  const bool is_quoted = cell.size() > 1 && cell.front() == '"' && cell.back() == '"';
  return is_quoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

// Reads `,0xRRGGBB` or `,#RRGGBB` and returns where it ends; null if that is not all of the token.
const char* parse_color(const char* at, const char* end, Rgb& color) {
  const bool is_hash = at[1] == '#';
  if (!is_hash && (at[1] != '0' || (at[2] | 0x20) != 'x')) return nullptr;
  const auto [rest, error] = std::from_chars(at + (is_hash ? 2 : 3), end, color, 16);
  color &= white;
  return error == std::errc() && (rest == end || is_blank(*rest)) ? rest : nullptr;
}

// All but a plain number: in quotes, padded, a hole, or in another notation.
double unusual_cell(const LineReader& reader, const Line& line, std::string_view cell,
                    bool is_fdf) {
  const bool has_comma = cell.contains(',');
  const auto value = is_fdf && has_comma ? std::nullopt : cell_value(cell);
  if (value) return *value;
  std::string_view advice = "a cell must be a plain number, empty or NA";
  if (is_fdf) advice = "a point is HEIGHT or HEIGHT,0xRRGGBB";
  if (is_fdf && (cell.contains(';') || cell.find(',') != cell.rfind(','))) {
    advice = "if this is a table, give --input-format csv";
  }
  reader.fail(line, cell.data(), fmt::format("{} is not a height; {}", quoted_token(cell), advice));
}

}  // namespace

std::vector<std::string_view> split_cells(std::string_view line, char separator, std::size_t most) {
  std::vector<std::string_view> cells;
  const char* const end = line.data() + line.size();
  for (const char* at = line.data(); at <= end && cells.size() < most;) {
    cells.push_back(take_cell(at, end, separator));
  }
  while (cells.size() > 1 && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> cell_value(std::string_view cell) {
  std::string text = lower_case(cell);
  if (text.empty() || (text.back() > '9' && std::ranges::contains(missing_marks, text)))
    return std::nan("");
  for (std::size_t at = 0; (at = text.find(unicode_minus)) != text.npos;)
    text.replace(at, unicode_minus.size(), "-");
  std::ranges::replace(text, ',', '.');
  std::ranges::replace(text, 'd', 'e');
  const Number number = parse_height(text.data(), text.data() + text.size());
  return number.end == text.data() + text.size() ? std::optional(number.value) : std::nullopt;
}

void DecimalMarks::note(std::string_view number) {
  const char* const end = number.data() + number.size();
  const char* lead = number.data();
  while (lead < end && !is_digit(*lead) && *lead != '.' && *lead != ',') ++lead;
  const char* mark = lead;
  while (mark < end && is_digit(*mark)) ++mark;
  has_ungrouped |= mark - lead > 3;
  if (mark == end || (*mark != '.' && *mark != ',')) {
    has_small_whole |= mark > lead && *lead != '0';
    return;
  }
  const int kind = *mark == ',' ? 1 : 0;
  const bool may_group =
      mark > lead && *lead != '0' && end - mark == 4 && std::all_of(mark + 1, end, is_digit);
  is_decimal[kind] |= !may_group;
  if (may_group && doubts[kind].empty()) doubts[kind] = number;
}

void TableMarks::add(const LineReader& reader, const Line& line, const DecimalMarks& marks) {
  all_.has_small_whole |= marks.has_small_whole;
  all_.has_ungrouped |= marks.has_ungrouped;
  for (const int kind : {0, 1}) {
    all_.is_decimal[kind] |= marks.is_decimal[kind];
    const std::string_view cell = marks.doubts[kind];
    if (cell.empty() || !errors_[kind].empty()) continue;
    errors_[kind] = reader.describe(
        line, cell.data(),
        quoted_token(cell) +
            " may be a fraction, or have a thousands separator; save the table with no such "
            "separators, and with a number of decimals other than three");
  }
}

// A mark that always has three digits after it is in doubt if something speaks against it:
//     1.004  956         a whole number beside it
//     1.004  2,5         the other mark at work
//     1,004  1,028       a comma without semicolons between the cells, or a point with them
void TableMarks::verify(char separator) const {
  for (const int kind : {0, 1}) {
    const bool has_rival = all_.has_small_whole || all_.is_decimal[1 - kind] ||
                           !errors_[1 - kind].empty() || (kind == 1) != (separator == ';');
    if (!errors_[kind].empty() && !all_.is_decimal[kind] && !all_.has_ungrouped && has_rival)
      throw std::runtime_error(errors_[kind]);
  }
}

ParsedCells parse_cells(const LineReader& reader, const Line& line, const CellSyntax& syntax,
                        std::size_t start) {
  // The buffer is sure to hold the values, so that the loop has no call to make.
  thread_local std::vector<double> buffer;
  const std::size_t most = std::min({syntax.most, line.text.size() + 1, longest_map_side + 2UL});
  if (buffer.size() < most) buffer.resize(most);
  double* const values = buffer.data();
  const char separator = syntax.separator;
  const char* const end = line.text.data() + line.text.size();
  const char* at = line.text.data() + start;

  ParsedCells cells;
  for (std::size_t i = 0; i < syntax.labels; ++i)
    cells.label = at <= end ? take_cell(at, end, separator) : "";
  bool weighs_marks = !syntax.is_fdf;
  std::size_t count = 0;
  std::size_t filled = 0;
  while (at <= end && count < most) {
    while (*at == ' ' || (*at == '\t' && separator == blanks)) ++at;
    const Number number = parse_height(at, end);
    if (number.end != at && (*number.end == separator || number.end == end)) [[likely]] {
      if (weighs_marks) {
        cells.marks.note({at, number.end});
        weighs_marks = !cells.marks.has_ungrouped && !cells.marks.is_decimal[0];
      }
      values[count++] = number.value;
      filled = count;
      at = number.end + 1;
      continue;
    }
    if (separator == blanks && (at == end || (at[0] == '#' && is_blank(at[1])))) break;
    Rgb color = 0;
    const bool may_have_color = separator == blanks && number.end != at && *number.end == ',';
    if (const char* rest = may_have_color ? parse_color(number.end, end, color) : nullptr) {
      values[count] = number.value;
      at = rest + 1;
      if (std::isfinite(number.value)) {
        cells.colors.resize(count, no_color);
        cells.colors.push_back(color);
        ++cells.colored;
      }
      filled = ++count;
      continue;
    }
    const std::string_view cell = take_cell(at, end, separator);
    values[count++] = unusual_cell(reader, line, cell, syntax.is_fdf);
    if (!syntax.is_fdf && !std::isnan(values[count - 1])) cells.marks.note(cell);
    if (!cell.empty()) filled = count;
  }
  if (filled > longest_map_side)
    reader.fail(line, line.text.data(), size_fault(static_cast<double>(filled), 1));
  cells.values = {values, std::min<std::size_t>(count, longest_map_side)};
  cells.filled = filled;
  cells.length = at - line.text.data();
  return cells;
}

}  // namespace cell3d
