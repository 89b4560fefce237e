// From a file's axes to the way that its map is drawn.
#include <fmt/format.h>

#include "readers/axes.hpp"
#include "readers/builder.hpp"

namespace cell3d {
namespace {

constexpr double metres_a_degree = 111'195;
constexpr double absurd_relief = 20;         // times the map's longer side
constexpr double visible_distortion = 0.03;  // of an axis's length

void guess_degrees(Heightmap& map, const MapBuilder& builder) {
  Placement& placement = *map.placement;
  const auto length = [](const Axis& axis) {
    return std::abs(axis.step) * static_cast<double>(axis.at.size());
  };
  const double relief = map.in_file(map.statistics.max) - map.in_file(map.statistics.min);
  if (relief <= absurd_relief * std::max(length(placement.x), length(placement.y))) return;
  placement.is_geographic = true;
  builder.warn("it has no .prj, and its cells are taken to be in degrees");
}

void tell_of_distortion(const Axis& axis, const MapBuilder& builder) {
  if (axis.at.size() < 3) return;
  double worst = 0;
  for (std::size_t i = 0; i < axis.at.size(); ++i)
    worst = std::max(worst, std::abs(axis.at[i] - axis.at[0] - axis.step * static_cast<double>(i)));
  if (worst <= visible_distortion * std::abs(axis.at.back() - axis.at[0])) return;
  builder.warn(fmt::format("the axis {} {}, but is drawn in even steps", axis.name,
                           runs_one_way(axis.at) ? "steps unevenly" : "is out of order"));
}

// The metres from column to column and from row to row, or the axes' own units if those are
// unknown.
Vec2 ground_steps(const Placement& placement) {
  Vec2 metres(placement.x.metres, placement.y.metres);
  if (placement.is_geographic) {  // degrees of longitude narrow
    const double latitude = (placement.y.at.front() + placement.y.at.back()) / 2;
    metres = metres_a_degree * Vec2(std::cos(glm::radians(latitude)), 1);
  }
  if (!(metres.x > 0 && metres.y > 0)) metres = Vec2(1);
  return placement.stretch * Vec2(glm::length(placement.per_column() * metres),
                                  glm::length(placement.per_row() * metres));
}

// Heights with no unit are in feet if the grid is, and else in metres.
double metres_in_heights(const Heightmap& map) {
  const Placement& placement = *map.placement;
  if (!placement.is_geographic && placement.x.metres == 0) return 1;
  if (const double own = metres_in(map.quantity_unit); own > 0) return own;
  return std::abs(placement.x.metres - metres_in("ft")) < 1e-3 ? placement.x.metres : 1;
}

void space_points(Heightmap& map, double rows) {
  const Vec2 steps = ground_steps(*map.placement);
  if (!std::isnormal(steps.x)) return;
  map.column_step = steps.x / metres_in_heights(map);
  // Axes of unlike units, such as seconds and metres, would make a sliver of the map.
  const Placement& placement = *map.placement;
  const bool is_ground =
      placement.is_geographic || (placement.x.metres > 0 && placement.y.metres > 0);
  const auto sliver = [&](double spacing) {
    return std::abs(std::log(spacing * rows / map.columns));
  };
  if (sliver(steps.y / steps.x) <= std::max(std::log(is_ground ? 1000 : 20), sliver(1)))
    map.row_spacing = steps.y / steps.x;
}

void mirror(MapRow& row, const Heightmap& map) {
  if (std::ssize(row.heights) < map.columns) {
    const std::span<float> whole = map.store->allocate(map.columns);
    std::fill(std::ranges::copy(row.heights, whole.begin()).out, whole.end(), hole);
    row.heights = whole;
  }
  std::ranges::reverse(row.heights.first(map.columns));
  if (row.colors.empty()) return;
  row.colors.resize(map.columns, no_color);
  std::ranges::reverse(row.colors);
}

}  // namespace

void orient(MapStack& stack, const MapBuilder& builder) {
  Heightmap& map = stack.shared;
  map.is_flipped = {false, builder.options.flip_y || (builder.is_south_first && !map.placement)};
  if (map.placement) {
    if (builder.may_be_in_degrees) guess_degrees(map, builder);
    const Placement& placement = *map.placement;
    for (const Axis* axis : {&placement.x, &placement.y}) {
      if (!placement.degrees) tell_of_distortion(*axis, builder);
    }
    space_points(map, static_cast<double>(placement.y.at.size()));

    // A rotated raster stays as it lies, unless that would be its mirror image.
    const Vec2 across = placement.per_column(), down = placement.per_row();
    const double handedness = across.x * down.y - across.y * down.x;
    const bool is_rotated = placement.skew != Vec2(0);
    map.is_flipped.x = !is_rotated && across.x < 0;
    map.is_flipped.y |= is_rotated ? handedness > 0 : down.y > 0;
    if (placement.knows_north && std::isnormal(handedness)) {
      const Vec2 in_points = Vec2(-down.x, across.x) / handedness;
      map.north = in_points * Vec2(map.is_flipped.x ? -1 : 1,
                                   map.is_flipped.y ? map.row_spacing : -map.row_spacing);
    }
  }
  for (MapStack::Band& band : stack.bands) {
    if (map.is_flipped.y) std::ranges::reverse(band.rows);
    if (!map.is_flipped.x) continue;
    for (MapRow& row : band.rows) mirror(row, map);
  }
}

}  // namespace cell3d
