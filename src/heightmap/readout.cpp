#include "heightmap/readout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "support/text.hpp"

namespace cell3d {
namespace {

std::string coordinate_text(const Axis& axis, const char* usual_name, int index, double value) {
  const int next = index > 0 ? index - 1 : std::min(1, static_cast<int>(axis.at.size()) - 1);
  const double step = std::abs(axis.at[next] - axis.at[index]);
  return fmt::format("{} {}", axis.name.empty() ? usual_name : axis.name,
                     value_text(value, step > 0 ? step : std::abs(axis.step)));
}

// West, south, east and north, out to the edges of the cells.
glm::dvec4 extent_of(const Placement& placement) {
  Vec2 low(INFINITY), high(-INFINITY);
  if (placement.degrees) {
    for (const Vec2& at : *placement.degrees)
      std::tie(low, high) = std::pair(glm::min(low, at), glm::max(high, at));
    return {low, high};
  }
  // Half the step to the line beside it.
  const auto margin = [](const Axis& axis, bool is_last) {
    if (axis.at.size() < 2) return axis.step / 2;
    return (is_last ? axis.at.back() - axis.at.end()[-2] : axis.at[1] - axis.at[0]) / 2;
  };
  for (const bool is_right : {false, true}) {
    for (const bool is_bottom : {false, true}) {
      const Vec2 at =
          placement.at(is_right ? static_cast<int>(placement.x.at.size()) - 1 : 0,
                       is_bottom ? static_cast<int>(placement.y.at.size()) - 1 : 0) +
          (is_right ? 1.0 : -1.0) * Vec2(margin(placement.x, is_right), placement.skew.y / 2) +
          (is_bottom ? 1.0 : -1.0) * Vec2(placement.skew.x / 2, margin(placement.y, is_bottom));
      std::tie(low, high) = std::pair(glm::min(low, at), glm::max(high, at));
    }
  }
  return {low, high};
}

}  // namespace

std::string value_text(double value, double span, int least_digits) {
  const double needed =
      span > 0 && value != 0 ? std::ceil(std::log10(std::abs(value) / span)) + 3 : 7;
  const int digits = static_cast<int>(std::clamp<double>(needed, least_digits, 15));
  // A number of up to nine figures is shorter, and plainer, written out.
  const bool is_plain = std::abs(value) >= std::pow(10.0, digits) - 0.5 && std::abs(value) < 1e9;
  return is_plain ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value + 0.0, digits);
}

std::string place_text(const Heightmap& map, const MapPoint& point) {
  const glm::ivec2 index(map.is_flipped.x ? map.columns - 1 - point.column : point.column,
                         map.is_flipped.y ? map.row_count() - 1 - point.row : point.row);
  std::string text =
      fmt::format("column {}, row {}", index.x * map.reduction + 1, index.y * map.reduction + 1);
  if (!map.placement) return text;
  const Placement& placement = *map.placement;
  const Vec2 at = placement.at(index.x, index.y);
  if (!placement.is_geographic && !placement.degrees) {
    return fmt::format("{}, {}, {}", text, coordinate_text(placement.x, "x", index.x, at.x),
                       coordinate_text(placement.y, "y", index.y, at.y));
  }
  const double step = placement.is_geographic ? glm::length(placement.per_column()) : 0.01;
  const int decimals =
      step > 0 ? static_cast<int>(std::clamp(1 - std::floor(std::log10(step)), 2.0, 9.0)) : 4;
  const double east = std::remainder(at.x, 360);
  return fmt::format("{0}, {1:.{5}f} {2} {3:.{5}f} {4}", text, std::abs(at.y), at.y < 0 ? 'S' : 'N',
                     std::abs(east), east < 0 ? 'W' : 'E', decimals);
}

std::string point_text(const Heightmap& map, const MapPoint& point) {
  const double span =
      map.origin == 0 || map.is_log ? INFINITY : (map.statistics.max - map.statistics.min) / 100;
  const double value = map.in_file(map.value_of(point.height));
  const std::string name = map.quantity.empty() ? map.is_field ? "value" : "height" : map.quantity;
  if (std::isnan(value)) return fmt::format("{}, no {}", place_text(map, point), name);
  return fmt::format("{}, {} {}{}{}", place_text(map, point), name,
                     value_text(value, span, map.is_log ? 5 : 7),
                     map.quantity_unit.empty() ? "" : " ", map.quantity_unit);
}

std::string subject_text(const Heightmap& map) {
  std::vector words{map.quantity, map.quantity_unit, map.band_name};
  std::erase(words, "");
  return fmt::format("{}", fmt::join(words, " "));
}

std::string info_text(const Heightmap& map) {
  const HeightStatistics& heights = map.statistics;
  const auto exact = [&](double value) {
    return value_text(value, (heights.max - heights.min) / 1000, 10);
  };
  std::string text =
      fmt::format("columns: {}\nrows: {}\nmin: {}\nmax: {}\nmean: {}\nholes: {}\ncolored: {}\n",
                  map.columns, map.row_count(), exact(heights.min), exact(heights.max),
                  exact(heights.sum / static_cast<double>(heights.count)),
                  map.points() - heights.count, heights.colored);
  for (const bool highest : {false, true}) {
    if (const auto point = extreme_point(map, highest))
      text +=
          fmt::format("{}_at: {}\n", highest ? "max" : "min", printable(place_text(map, *point)));
  }
  if (const auto& placement = map.placement) {
    const glm::dvec4 extent = extent_of(*placement);
    text += fmt::format("cell_size: {:.10g} {:.10g}\nextent: {:.10g} {:.10g} {:.10g} {:.10g}\n",
                        glm::length(placement->per_column()), glm::length(placement->per_row()),
                        extent.x, extent.y, extent.z, extent.w);
    if (!placement->crs.empty()) text += "crs: " + printable(placement->crs) + "\n";
  }
  if (!map.variables.empty())
    text += "variables: " + printable(fmt::format("{}", fmt::join(map.variables, ", "))) + "\n";
  if (!map.quantity_unit.empty()) text += "unit: " + printable(map.quantity_unit) + "\n";
  if (map.bands > 1) text += fmt::format("bands: {}\n", map.bands);
  return text;
}

}  // namespace cell3d
