#include "heightmap/table_clues.hpp"

#include <algorithm>
#include <cmath>

#include "cell3d/support/text.hpp"
#include "heightmap/number.hpp"
#include "heightmap/table_cells.hpp"

namespace cell3d::clues {
namespace {

using Words = std::initializer_list<std::string_view>;

// `POINT_X` and `x (m)` both have the word `x`, and `X1` has not.
bool has_word(std::string_view cell, Words words) {
  std::string spaced = ' ' + lower_case(cell) + ' ';
  std::ranges::replace_if(
      spaced, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); }, ' ');
  return std::ranges::any_of(words, [&](std::string_view word) {
    return spaced.find(' ' + std::string(word) + ' ') != std::string::npos;
  });
}

}  // namespace

bool is_filled(std::string_view cell) { return !cell.empty(); }
bool is_number(std::string_view cell) { return !std::isnan(cell_value(cell).value_or(NAN)); }
bool is_text(std::string_view cell) { return !cell_value(cell); }

bool is_meant_as_number(std::string_view cell) {
  if (!is_text(cell)) return is_number(cell);
  if (cell.starts_with('#')) return cell.ends_with('!') || cell.ends_with('?');
  const std::size_t start = cell.find_first_not_of("+-.($<>~?−–— ");
  return start == std::string_view::npos || is_digit(cell[start]);
}

bool is_word(std::string_view cell) { return is_text(cell) && !is_meant_as_number(cell); }

double step_between(CellSpan cells) {
  if (cells.size() < 2 || !std::ranges::all_of(cells, is_number)) return 0;
  const auto value = [&](std::size_t i) { return cell_value(cells[i]).value_or(0); };
  const double step = value(1) - value(0);
  for (std::size_t i = 2; i < cells.size(); ++i) {
    if (!(std::abs(value(i) - value(i - 1) - step) <= 0.02 * std::abs(step))) return 0;
  }
  return step;
}

bool counts_from(CellSpan cells, double start) {
  return step_between(cells) == 1 && cell_value(cells.front()) == start &&
         cell_value(cells.back()) == start + static_cast<double>(cells.size() - 1);
}

bool are_alike(std::string_view a, std::string_view b) {
  const auto stem = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789.-") + 1);
  };
  const bool are_letters = a.size() == 1 && b.size() == 1 && !is_digit(b[0]) && a != "#";
  return stem(a) == stem(b) || (are_letters && !has_word(a, {"x", "y", "i"}));
}

bool names_points(CellSpan header) {
  const auto find = [&](Words words) {
    return std::ranges::find_if(header, [&](auto cell) { return has_word(cell, words); });
  };
  const auto x = find({"x", "lon", "long", "lng", "longitude", "easting"});
  const auto y = find({"y", "lat", "latitude", "northing"});
  return header.size() <= 8 && x != header.end() && y != header.end() && x != y;
}

}  // namespace cell3d::clues
