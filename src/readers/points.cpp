#include "readers/points.hpp"

#include <fmt/format.h>

#include <set>

#include "readers/axes.hpp"

namespace cell3d {
namespace {

constexpr double rounding = 0.12;  // of a step, that a coordinate may be off its line

// The distinct values of a coordinate, rising; none if there are too many for a grid.
std::vector<double> distinct_values(const PointList& list, int coordinate) {
  std::set<double> distinct;
  for (const Vec3& point : list.points) {
    distinct.insert(point[coordinate]);
    if (distinct.size() > 4 * longest_map_side) return {};
  }
  std::vector<double> values(distinct.begin(), distinct.end());
  if (values.size() < 2) return {};
  const double span = values.back() - values[0];
  if (!std::isfinite(span)) return {};
  const auto are_one = [span](double a, double b) {
    return std::abs(b - a) <= 1e-7 * std::min(span, std::max(std::abs(a), std::abs(b))) ||
           std::abs(b - a) <= 1e-14 * span;
  };
  values.erase(std::ranges::unique(values, are_one).begin(), values.end());
  return values;
}

// Where most gaps are equal, the others are missing lines. Else the lines are uneven, as in a sweep
// over 16, 32 and 64.
std::vector<double> lines_through(const std::vector<double>& values) {
  if (values.size() < 2) return {};
  std::vector<double> gaps;
  for (std::size_t i = 1; i < values.size(); ++i) gaps.push_back(values[i] - values[i - 1]);
  std::ranges::sort(gaps);
  const double usual = gaps[(gaps.size() - 1) / 2];
  const auto is_usual = [usual](double gap) {
    return std::abs(gap - usual) < 2 * rounding * usual;
  };
  double steps = 0;
  for (const double gap : gaps) steps += std::round(gap / usual);
  const double step = (values.back() - values[0]) / steps;
  const auto is_on_line = [&](double value) {
    return std::abs(std::remainder(value - values[0], step)) < rounding * step;
  };
  const bool is_even = 2 * std::ranges::count_if(gaps, is_usual) > std::ssize(gaps) &&
                       steps < longest_map_side && std::ranges::all_of(values, is_on_line);
  if (!is_even) return values;
  // The lines that are there keep their own coordinates.
  std::vector<double> lines = even_axis(values[0], step, static_cast<std::size_t>(steps) + 1).at;
  for (const double value : values) lines[std::lround((value - values[0]) / step)] = value;
  return lines;
}

std::size_t nearest_line(const std::vector<double>& lines, double value) {
  const auto after = std::ranges::lower_bound(lines.begin(), lines.end() - 1, value);
  return after - lines.begin() -
         (after != lines.begin() && value - after[-1] < *after - value ? 1 : 0);
}

// A region that lies across the 180th meridian, or the prime one, has a wide gap in its longitudes.
void join_longitudes(PointList& list) {
  const std::vector<double> values = distinct_values(list, 0);
  const auto gap =
      std::ranges::adjacent_find(values, [](double a, double b) { return b - a > 180; });
  if (gap == values.end() || values.back() - values[0] >= 360) return;
  for (Vec3& point : list.points) point.x += point.x <= *gap ? 360 : 0;
}

// Without a header, a list gives itself away by heights that have nothing in common with x or y.
bool refuse_if_list(const PointList& list, std::string_view cause, const MapBuilder& builder) {
  std::array<HeightStatistics, 3> columns;
  for (const Vec3& point : list.points) {
    for (int i = 0; i < 3; ++i) columns[i].add(point[i]);
  }
  const auto is_apart = [&](int i) {
    return columns[i].min > columns[2].max || columns[i].max < columns[2].min;
  };
  const bool looks_it = list.has_one_value && list.points.size() > 20 && is_apart(0) && is_apart(1);
  if (builder.options.header == false && list.points.size() <= longest_map_side) return false;
  if (!list.is_declared && !looks_it && list.points.size() <= longest_map_side) return false;
  builder.fail(
      fmt::format("this is a list of x,y,z points, but {}; grid it first, as gdal_grid does{}",
                  cause, list.is_declared ? "" : ", or give --header no for a matrix"));
}

}  // namespace

bool PointList::has_repeats() const {
  if (is_broken) return true;
  std::set<std::pair<double, double>> places;
  return std::ranges::any_of(
      points, [&](const Vec3& point) { return !places.emplace(point.x, point.y).second; });
}

bool grid_points(PointList& list, MapBuilder& builder) {
  const auto lacks_place = [](const Vec3& point) { return !std::isfinite(point.x - point.y); };
  if (list.is_broken || std::ranges::any_of(list.points, lacks_place))
    return refuse_if_list(list, "some lack a coordinate", builder);
  const auto [x_name, x_unit] = name_and_unit(list.x_name);
  const auto [y_name, y_unit] = name_and_unit(list.y_name);
  if (is_in_degrees({x_name, x_unit})) join_longitudes(list);
  const std::vector<double> xs = lines_through(distinct_values(list, 0));
  std::vector<double> ys = lines_through(distinct_values(list, 1));

  const auto count = static_cast<double>(list.points.size());
  const double places = static_cast<double>(xs.size()) * static_cast<double>(ys.size());
  const double fewest = list.is_declared ? 0 : list.has_one_value ? 4 : 6;
  if (places == 0 || count < fewest)
    return refuse_if_list(list, "they are not on a lattice", builder);
  // Any few numbers lie on uneven lines, so there more is asked.
  const bool is_even = even_step(xs, 2 * rounding) != 0 && even_step(ys, 2 * rounding) != 0;
  const double least_filled = is_even ? 0.5 : list.is_declared ? 0.6 : 0.9;
  if (count < least_filled * places)
    return refuse_if_list(list, "they fill too little of a lattice", builder);
  if (const std::string fault =
          size_fault(static_cast<double>(xs.size()), static_cast<double>(ys.size()));
      !fault.empty())
    builder.fail(fault);

  std::vector<double> grid(xs.size() * ys.size(), hole);
  std::vector<bool> is_taken(grid.size());
  for (const Vec3& point : list.points) {
    const std::size_t line = nearest_line(ys, point.y);
    const std::size_t at =
        (list.numbers_rows ? line : ys.size() - 1 - line) * xs.size() + nearest_line(xs, point.x);
    if (is_taken[at]) return refuse_if_list(list, "some share a place", builder);
    is_taken[at] = true;
    grid[at] = point.z;
  }
  list.points.clear();
  for (std::size_t row = 0; row < ys.size(); ++row)
    builder.add(std::span(grid).subspan(row * xs.size(), xs.size()));
  std::ranges::reverse(ys);
  if (!list.numbers_rows)
    builder.map.placement = placement_of(axis_at(x_name, x_unit, xs), axis_at(y_name, y_unit, ys));
  return true;
}

}  // namespace cell3d
