#include "readers/points.hpp"

#include <fmt/format.h>

#include <set>

namespace cell3d {
namespace {

struct Axis {
  double first = 0;
  double step = 0;
  double count = 0;  // 0 if the values are not on a lattice

  [[nodiscard]] std::size_t index(double value) const {
    return std::lround((value - first) / step);
  }
};

// Whole lines of the lattice may be missing, and the values may be rounded.
Axis axis_of(const std::deque<Vec3>& points, int coordinate) {
  std::set<double> distinct;
  for (const Vec3& point : points) {
    distinct.insert(point[coordinate]);
    if (distinct.size() > 4 * longest_map_side) return {};
  }
  const std::vector<double> values(distinct.begin(), distinct.end());
  if (values.size() < 2) return {};
  const double span = values.back() - values[0];
  std::vector<double> gaps;
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (values[i] - values[i - 1] > 1e-7 * span) gaps.push_back(values[i] - values[i - 1]);
  }
  if (gaps.empty()) return {};
  std::ranges::sort(gaps);
  double steps = 0;
  for (const double gap : gaps) steps += std::round(gap / gaps[(gaps.size() - 1) / 2]);
  const Axis axis{values[0], span / steps, steps + 1};
  const auto is_on_line = [&](double value) {
    return std::abs(std::remainder(value - axis.first, axis.step)) < 0.12 * axis.step;
  };
  return std::ranges::all_of(values, is_on_line) ? axis : Axis();
}

}  // namespace

PointList::PointList(const LineReader& reader, const TableLayout& layout, bool is_declared,
                     MapBuilder& builder)
    : reader_(reader), syntax_(layout.syntax), builder_(builder), is_declared_(is_declared) {
  std::vector<std::string> names = layout.names;
  for (const char separator : {',', blanks}) {
    const auto cells = split_cells(reader.caption(), separator);
    if (names.empty() && cells.size() == layout.width) names.assign(cells.begin(), cells.end());
  }
  while (names.size() < layout.width) names.push_back(std::to_string(names.size() + 1));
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
    is_declared_ |= !has_word(names[y], {"var1", "i"});  // those also name a matrix's columns
  } else if (y == 0) {
    std::swap(x_, y_);
  }
  numbers_rows_ = has_word(names[y_], {"row", "var1", "i"});
  is_geographic_ = has_word(names[y_], {"lat", "latitude"});

  for (std::size_t i = names.size(); i-- > 0;) {
    if (i == x_ || i == y_) continue;
    variables_.insert(variables_.begin(), names[i]);
    if (variables_.size() == 1 || names[i] == builder.options.variable) z_ = i;
  }
}

void PointList::add(std::span<const Line> lines) {
  for (const Line& line : lines) {
    const ParsedCells cells = parse_cells(reader_, line, syntax_);
    if (cells.filled == 0) {
      if (++empty_rows_ > most_empty_rows)
        reader_.fail(line, line.text.data(), "over two million empty rows");
      continue;
    }
    const auto value = [&](std::size_t column) {
      return column < cells.values.size() ? cells.values[column] : hole;
    };
    is_broken_ |= !std::isfinite(value(x_) - value(y_)) || cells.colored > 0;
    points_.emplace_back(value(x_), numbers_rows_ ? -value(y_) : value(y_), value(z_));
    if (points_.size() > most_map_points)
      reader_.fail(line, line.text.data(), size_fault(1 << 15, 1 << 15));
    // Whole coordinates say nothing of how the heights are written.
    if (points_.size() < longest_map_side) {
      marks_.add(
          reader_, line,
          parse_cells(reader_, line, {syntax_.separator, false, syntax_.labels + z_, 1}).marks);
    }
  }
}

bool PointList::has_repeats() const {
  if (is_broken_) return true;
  std::set<std::pair<double, double>> places;
  return std::ranges::any_of(
      points_, [&](const Vec3& point) { return !places.emplace(point.x, point.y).second; });
}

// Without a header, a list gives itself away by heights that have nothing in common with x or y.
bool PointList::refuse_if_list(std::string_view cause) const {
  std::array<HeightStatistics, 3> columns;
  for (const Vec3& point : points_) {
    for (int i = 0; i < 3; ++i) columns[i].add(point[i]);
  }
  const auto is_apart = [&](int i) {
    return columns[i].min > columns[2].max || columns[i].max < columns[2].min;
  };
  const bool looks_it = variables_.size() == 1 && points_.size() > 20 && is_apart(0) && is_apart(1);
  if (builder_.options.header == false && points_.size() <= longest_map_side) return false;
  if (!is_declared_ && !looks_it && points_.size() <= longest_map_side) return false;
  builder_.fail(
      fmt::format("this is a list of x,y,z points, but {}; grid it first, as gdal_grid does{}",
                  cause, is_declared_ ? "" : ", or give --header no for a matrix"));
}

bool PointList::build() {
  if (is_broken_) return refuse_if_list("some lack a coordinate");
  const Axis x = axis_of(points_, 0);
  const Axis y = axis_of(points_, 1);
  const auto count = static_cast<double>(points_.size());
  const double fewest = is_declared_ ? 0 : variables_.size() == 1 ? 4 : 6;
  if (x.count * y.count == 0 || count < fewest)
    return refuse_if_list("they are not on a regular lattice");
  if (x.count * y.count > 2 * count)
    return refuse_if_list("they fill less than half of a regular lattice");
  if (const std::string fault = size_fault(x.count, y.count); !fault.empty()) builder_.fail(fault);

  const auto columns = static_cast<std::size_t>(x.count);
  const auto rows = static_cast<std::size_t>(y.count);
  std::vector<double> grid(columns * rows, hole);
  std::vector<bool> is_taken(grid.size());
  for (const Vec3& point : points_) {
    const std::size_t at = (rows - 1 - y.index(point.y)) * columns + x.index(point.x);
    if (is_taken[at]) return refuse_if_list("some share a place");
    is_taken[at] = true;
    grid[at] = point.z;
  }
  marks_.verify(syntax_.separator);
  const bool is_asked = builder_.map.variables.empty() && !builder_.options.variable.empty();
  if (variables_.size() > 1 || is_asked) builder_.choose_variable(variables_);
  points_.clear();
  for (std::size_t row = 0; row < rows; ++row)
    builder_.add(std::span(grid).subspan(row * columns, columns));
  if (numbers_rows_) return true;
  builder_.map.placement = {{x.first, y.first + y.step * (y.count - 1)},
                            {x.step, 0},
                            {0, -y.step},
                            is_geographic_ && std::abs(y.first) <= 90};
  return true;
}

}  // namespace cell3d
