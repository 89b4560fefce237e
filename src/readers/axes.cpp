#include "readers/axes.hpp"

#include <array>
#include <functional>

#include "readers/cells.hpp"
#include "readers/number.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

constexpr double foot = 0.3048;
constexpr double earth_radius = 6'378'137;  // metres, as Web Mercator has it

// Mercator's map is larger than the ground by the secant of the latitude.
double mercator_stretch(std::string_view system, const Placement& placement) {
  const auto parameter = [&](const std::string& name, double otherwise) {
    const double value = cell_value(text_between(system, '"' + name + "\",", "]")).value_or(NAN);
    return std::isnan(value) ? otherwise : value;
  };
  const double scale =
      parameter("scale_factor", 1) * std::cos(glm::radians(parameter("standard_parallel_1", 0)));
  const double northing =
      (placement.y.at.front() + placement.y.at.back()) / 2 - parameter("false_northing", 0);
  return 1 / (scale * std::cosh(northing * placement.y.metres / (scale * earth_radius)));
}

}  // namespace

Axis axis_at(std::string name, std::string unit, std::vector<double> at) {
  const double step = at.size() > 1 ? (at.back() - at[0]) / static_cast<double>(at.size() - 1) : 0;
  const double metres = metres_in(unit);
  return {std::move(name), std::move(unit), std::move(at), step, metres};
}

Axis even_axis(double first, double step, std::size_t count) {
  Axis axis{.step = step};
  for (std::size_t i = 0; i < count; ++i) axis.at.push_back(first + step * static_cast<double>(i));
  return axis;
}

double metres_in(std::string_view unit) {
  // A rate, an area or a product of units is no length.
  if (unit.find_first_of("/*^0123456789") != unit.npos) return 0;
  if (has_word(unit, {"ft", "foot", "feet", "ftus"})) return has_word(unit, {"per"}) ? 0 : foot;
  std::string name = lower_case(unit);
  name = name.substr(0, std::min(name.find(" above"), name.find(" below")));
  if (name.size() > 3 && name.ends_with('s')) name.pop_back();
  if (name.ends_with("meter") || name.ends_with("metre")) name.replace(name.size() - 5, 5, "m");
  constexpr std::array<std::pair<std::string_view, double>, 14> lengths{{{"m", 1},
                                                                         {"gpm", 1},
                                                                         {"masl", 1},
                                                                         {"km", 1e3},
                                                                         {"kilom", 1e3},
                                                                         {"dm", 0.1},
                                                                         {"cm", 1e-2},
                                                                         {"centim", 1e-2},
                                                                         {"mm", 1e-3},
                                                                         {"millim", 1e-3},
                                                                         {"um", 1e-6},
                                                                         {"µm", 1e-6},
                                                                         {"nm", 1e-9},
                                                                         {"fathom", 6 * foot}}};
  const auto found = std::ranges::find(lengths, name, &std::pair<std::string_view, double>::first);
  return found == lengths.end() ? 0 : found->second;
}

std::pair<std::string, std::string> name_and_unit(std::string_view label) {
  const std::size_t open = label.find_last_of("([");
  if (open == 0 || open == label.npos || !(label.ends_with(')') || label.ends_with(']')))
    return {std::string(label), ""};
  // `f(x)` and `sin(x)` are names.
  if (label[open] == '(' && label[open - 1] != ' ') return {std::string(label), ""};
  const std::string_view name = label.substr(0, label.find_last_not_of(' ', open - 1) + 1);
  return {std::string(name), std::string(label.substr(open + 1, label.size() - open - 2))};
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
  std::string spaced = ' ' + lower_case(name) + ' ';
  std::ranges::replace_if(spaced, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); }, ' ');
  return std::ranges::any_of(
      words, [&](std::string_view word) { return spaced.contains(' ' + std::string(word) + ' '); });
}

Role role_of_name(std::string_view name) {
  if (has_word(name, {"x", "xs", "xc", "xt", "xi", "nx", "lon", "lons", "long", "lng", "rlon",
                      "nlon", "xlong", "longitude", "longitudes", "east", "easting"}))
    return Role::x;
  if (has_word(name, {"y", "ys", "yc", "yt", "eta", "ny", "lat", "lats", "rlat", "nlat", "xlat",
                      "latitude", "latitudes", "north", "northing"}))
    return Role::y;
  if (has_word(name, {"t", "time", "times", "date", "day", "month", "year", "step", "record"}))
    return Role::time;
  if (has_word(name, {"z", "lev", "level", "plev", "depth", "height", "pressure", "layer"}))
    return Role::level;
  return Role::unknown;
}

bool is_in_degrees(const Axis& axis) {
  const std::string unit = lower_case(axis.unit);
  if (unit.starts_with("degree") &&
      (unit.ends_with('n') || unit.ends_with('e') || has_word(unit, {"north", "east"})))
    return unit != "degree";
  return (unit.empty() || unit.starts_with("deg") || unit.starts_with("°")) &&
         has_word(axis.name, {"lat", "lats", "xlat", "latitude", "latitudes", "lon", "lons", "long",
                              "xlong", "lng", "longitude", "longitudes"});
}

Placement placement_of(Axis x, Axis y) {
  Placement placement{std::move(x), std::move(y)};
  const auto is_within = [](const Axis& axis, double most) {
    return std::ranges::all_of(axis.at, [most](double value) { return std::abs(value) <= most; });
  };
  placement.is_geographic = is_in_degrees(placement.x) && is_in_degrees(placement.y) &&
                            is_within(placement.x, 720) && is_within(placement.y, 90.01);
  placement.knows_north =
      placement.is_geographic || has_word(placement.y.name, {"north", "northing"});
  if (placement.is_geographic) unwrap_longitudes(placement.x);
  return placement;
}

void apply_system(std::string_view system, Placement& placement) {
  if (system.empty()) return;
  const std::string text =
      lower_case(system.substr(0, system.find("VERT")));  // the heights' own system
  placement.knows_north = true;
  placement.crs = text_between(system, "\"", "\"");
  const bool is_projected = text.contains("projcs") || text.contains("projcrs");
  placement.is_geographic =
      (text.contains("geogc") && !is_projected) || text.find(" geographic") < text.find('\n');
  if (placement.is_geographic) return;
  const std::string last_unit = text.substr(std::min(text.rfind("unit["), text.size()));
  const double metres = cell_value(text_between(last_unit, ",", ",]")).value_or(NAN);
  placement.x.metres = placement.y.metres = metres > 0 ? metres : text.contains("feet") ? foot : 1;
  if (text_between(text, "projection[\"", "\"").starts_with("mercator"))
    placement.stretch = mercator_stretch(text, placement);
}

void unwrap_longitudes(Axis& axis) {
  // Lines of a coarse grid may truly be half the globe apart, or all of it.
  if (runs_one_way(axis.at)) return;
  for (std::size_t i = 1; i < axis.at.size(); ++i)
    axis.at[i] += 360 * std::round((axis.at[i - 1] - axis.at[i]) / 360);
  axis = axis_at(axis.name, axis.unit, axis.at);
}

bool runs_one_way(std::span<const double> values) {
  const auto always = [&](auto compare) {
    return std::ranges::adjacent_find(values, std::not_fn(compare)) == values.end();
  };
  return values.size() > 1 && (always(std::less()) || always(std::greater()));
}

double even_step(std::span<const double> values, double tolerance) {
  if (values.size() < 2) return 0;
  const double step = (values.back() - values[0]) / static_cast<double>(values.size() - 1);
  const auto is_off = [=](double a, double b) {
    return !(std::abs(b - a - step) <= tolerance * std::abs(step));
  };
  return std::ranges::adjacent_find(values, is_off) == values.end() ? step : 0;
}

bool counts(std::span<const double> values) {
  return even_step(values) == 1 && (values[0] == 0 || values[0] == 1);
}

std::string text_between(std::string_view text, std::string_view start, const char* ends) {
  const std::size_t at = text.find(start);
  if (at == text.npos) return "";
  const std::size_t from = at + start.size();
  return std::string(text.substr(from, text.find_first_of(ends, from) - from));
}

}  // namespace cell3d
