#include "readers/table/list.hpp"

#include "readers/number.hpp"

namespace cell3d {

ListReader::ListReader(const LineReader& reader, const HeightColumns& columns, bool is_declared,
                       MapBuilder& builder)
    : reader_(reader),
      syntax_(columns.syntax),
      builder_(builder),
      list_{.is_declared = is_declared} {
  std::vector<std::string> names = columns.names;
  for (const char separator : {',', blanks}) {
    const auto cells = split_cells(reader.caption(), separator);
    if (names.empty() && cells.size() == columns.count) names.assign(cells.begin(), cells.end());
  }
  const bool has_names = names.size() >= columns.count;
  while (names.size() < columns.count) names.push_back(std::to_string(names.size() + 1));
  const auto find = [&](std::initializer_list<std::string_view> words) -> std::size_t {
    return std::ranges::find_if(names,
                                [&](const std::string& name) { return has_word(name, words); }) -
           names.begin();
  };
  const std::size_t x =
      find({"x", "lon", "long", "lng", "longitude", "easting", "col", "column", "var2", "j"});
  const std::size_t y = find({"y", "lat", "latitude", "northing", "row", "var1", "i"});
  if (x < names.size() && y < names.size() && x != y) {
    std::tie(x_, y_) = std::pair(x, y);
    list_.is_declared |= !has_word(names[y], {"var1", "i"});  // those also name a matrix's columns
  } else if (y == 0) {
    std::swap(x_, y_);
  }
  list_.numbers_rows = has_word(names[y_], {"row", "var1", "i"});

  for (std::size_t i = names.size(); i-- > 0;) {
    if (i == x_ || i == y_) continue;
    variables_.insert(variables_.begin(), names[i]);
    if (variables_.size() == 1 || names[i] == builder.options.variable) z_ = i;
  }
  list_.has_one_value = variables_.size() == 1;
  if (has_names && is_word(names[z_]))
    std::tie(list_.x_name, list_.y_name, z_name_) = std::tie(names[x_], names[y_], names[z_]);
}

void ListReader::add(std::span<const Line> lines) {
  for (const Line& line : lines) {
    // A row of totals is no point, and so the table is a matrix.
    if (syntax_.labels == 0 && !is_digit(line.text[0]) &&
        is_named_as_total(split_cells(line.text, syntax_.separator, 1)[0])) {
      list_.is_broken = true;
      continue;
    }
    const ParsedCells cells = parse_cells(reader_, line, syntax_);
    if (cells.filled == 0) {
      if (++empty_rows_ > most_empty_rows)
        reader_.fail(line, line.text.data(), "over two million empty rows");
      continue;
    }
    const auto value = [&](std::size_t column) {
      return column < cells.values.size() ? cells.values[column] : hole;
    };
    list_.is_broken |= !std::isfinite(value(x_) - value(y_)) || cells.colored > 0;
    list_.points.emplace_back(value(x_), value(y_), value(z_));
    if (list_.points.size() > most_map_points)
      reader_.fail(line, line.text.data(), size_fault(1 << 15, 1 << 15));
    // Whole coordinates say nothing of how the heights are written.
    if (list_.points.size() < longest_map_side)
      marks_.add(
          reader_, line,
          parse_cells(reader_, line, {syntax_.separator, false, syntax_.labels + z_, 1}).marks);
  }
}

bool ListReader::finish() {
  if (!grid_points(list_, builder_)) return false;
  marks_.verify(syntax_.separator);
  const bool is_asked = builder_.map.variables.empty() && !builder_.options.variable.empty();
  if (variables_.size() > 1 || is_asked) builder_.choose_variable(variables_);
  std::tie(builder_.map.quantity, builder_.map.quantity_unit) = name_and_unit(z_name_);
  return true;
}

}  // namespace cell3d
