#include "heightmap/readout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <glm/common.hpp>

#include "support/text.hpp"

namespace cell3d {
namespace {

Vec2 position_of(const Placement& placement, const Vec2& index) {
  return placement.first + placement.per_column * index.x + placement.per_row * index.y;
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
  const Vec2 at = position_of(*map.placement, index);
  const double step = glm::length(map.placement->per_column);
  if (!map.placement->is_geographic) {
    return fmt::format("{}, x {}, y {}", text, value_text(at.x, step),
                       value_text(at.y, glm::length(map.placement->per_row)));
  }
  const int decimals = static_cast<int>(std::clamp(1 - std::floor(std::log10(step)), 2.0, 9.0));
  return fmt::format("{0}, {1:.{5}f} {2} {3:.{5}f} {4}", text, std::abs(at.y), at.y < 0 ? 'S' : 'N',
                     std::abs(at.x), at.x < 0 ? 'W' : 'E', decimals);
}

std::string point_text(const Heightmap& map, const MapPoint& point) {
  const double span = (map.statistics.max - map.statistics.min) / 100;
  return fmt::format("{}, height {}", place_text(map, point),
                     value_text(map.value_of(point.height), map.origin == 0 ? INFINITY : span, 7));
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
      text += fmt::format("{}_at: {}\n", highest ? "max" : "min", place_text(map, *point));
  }
  if (const auto& placement = map.placement) {
    const Vec2 one = position_of(*placement, Vec2(-0.5));
    const Vec2 other = position_of(*placement, Vec2(map.columns, map.row_count()) - 0.5);
    const Vec2 low = glm::min(one, other);
    const Vec2 high = glm::max(one, other);
    text += fmt::format("cell_size: {:.10g} {:.10g}\nextent: {:.10g} {:.10g} {:.10g} {:.10g}\n",
                        glm::length(placement->per_column), glm::length(placement->per_row), low.x,
                        low.y, high.x, high.y);
    if (!placement->crs.empty()) text += "crs: " + printable(placement->crs) + "\n";
  }
  if (!map.variables.empty())
    text += "variables: " + printable(fmt::format("{}", fmt::join(map.variables, ", "))) + "\n";
  if (map.bands > 1) text += fmt::format("bands: {}\n", map.bands);
  return text;
}

}  // namespace cell3d
