#include "heightmap/table_cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "cell3d/support/text.hpp"
#include "heightmap/number.hpp"

namespace cell3d {
namespace {

constexpr std::array missing_marks{"na", "n/a", "#n/a", "<na>", "null", "none"};

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// A mark for a hole, or a number with a decimal comma.
std::optional<double> unusual_value(std::string_view cell) {
  std::string text = lower_case(cell);
  if (std::ranges::count(missing_marks, text) > 0) return std::nan("");
  std::ranges::replace(text, ',', '.');
  const char* const end = text.data() + text.size();
  const Number number = parse_height(text.data(), end);
  return number.end == end ? std::optional(number.value) : std::nullopt;
}

}  // namespace

void split_cells(std::string_view line, char separator, std::size_t most,
                 std::vector<std::string_view>& cells) {
  cells.clear();
  if (separator == ' ') line = trimmed(line);
  for (std::size_t start = 0; start <= line.size() && cells.size() < most;) {
    std::size_t end = start;
    for (bool in_quotes = false; end < line.size() && (in_quotes || line[end] != separator);
         ++end) {
      in_quotes ^= line[end] == '"';
    }
    std::string_view cell = trimmed(line.substr(start, end - start));
    if (separator != ' ' || !cell.empty()) {
      const bool is_quoted = cell.size() > 1 && cell.front() == '"' && cell.back() == '"';
      cells.push_back(is_quoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell);
    }
    start = end + 1;
  }
}

std::optional<double> cell_value(std::string_view cell) {
  if (cell.empty()) return std::nan("");
  const char* const end = cell.data() + cell.size();
  const Number number = parse_height(cell.data(), end);
  if (number.end == end) return number.value;
  return unusual_value(cell);
}

void DecimalMarks::note(std::string_view cell, const Line& line, const LineReader& reader) {
  const auto* const at = std::ranges::find_if(cell, [](char c) { return c == '.' || c == ','; });
  if (at == cell.end()) {
    has_whole_numbers_ |= cell != "0";
    return;
  }
  Mark& mark = *at == '.' ? point_ : comma_;
  const auto* const lead = std::find_if(cell.begin(), at, is_digit);
  const bool may_group = at - lead >= 1 && at - lead <= 3 && *lead != '0' && cell.end() - at == 4 &&
                         std::all_of(at + 1, cell.end(), is_digit);
  mark.is_decimal |= !may_group;
  if (may_group && mark.doubt.empty()) {
    mark.doubt = reader.describe(line, cell.data(),
                                 quoted_token(cell) +
                                     " may have a decimal mark or a thousands separator; save the "
                                     "table with neither grouping nor exactly three decimals");
  }
}

void DecimalMarks::add(const DecimalMarks& later) {
  has_whole_numbers_ |= later.has_whole_numbers_;
  for (const auto mark : {&DecimalMarks::point_, &DecimalMarks::comma_}) {
    (this->*mark).is_decimal |= (later.*mark).is_decimal;
    if ((this->*mark).doubt.empty()) (this->*mark).doubt = (later.*mark).doubt;
  }
}

void DecimalMarks::verify(char separator) const {
  // Semicolons go with decimal commas, and other separators with decimal points. The expected
  // mark is trusted until the other is seen at work; the other must prove itself.
  const Mark& expected = separator == ';' ? comma_ : point_;
  const Mark& other = separator == ';' ? point_ : comma_;
  if (!expected.doubt.empty() && !expected.is_decimal && other.is_decimal) {
    throw std::runtime_error(expected.doubt);
  }
  const bool has_rivals = has_whole_numbers_ || expected.is_decimal || !expected.doubt.empty();
  if (!other.doubt.empty() && !other.is_decimal && (has_rivals || separator != ';')) {
    throw std::runtime_error(other.doubt);
  }
}

}  // namespace cell3d
