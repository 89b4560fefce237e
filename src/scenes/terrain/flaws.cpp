// What thinning would paint over: holes, and single points far from their neighbours.
#include <bit>
#include <map>

#include "raster/line.hpp"
#include "scenes/terrain/sheet.hpp"

namespace cell3d {
namespace {

// Voids that are several cells wide show by themselves, as gaps.
class Voids {
 public:
  Voids(const Survey& survey, double points_a_cell)
      : survey_(survey),
        side_(static_cast<int>(
            std::bit_ceil(static_cast<unsigned>(std::clamp(3 * points_a_cell, 4.0, 32768.0))))) {}

  /// The level of the ground near a point; NaN in a wide void or beside one.
  float level_near(int column, int row) {
    const auto [place, is_new] = levels_.try_emplace({column / side_, row / side_});
    if (!is_new) return place->second;
    const auto [i, j] = place->first;
    float& level = place->second = survey_.pyramid.block(i, j, side_).mean;
    for (int at = 0; at < 9; ++at) {
      const glm::ivec2 beside(i + at % 3 - 1, j + at / 3 - 1);
      const glm::ivec2 rest =
          glm::ivec2(survey_.map.columns, survey_.map.row_count()) - beside * side_;
      if (std::min(beside.x, beside.y) < 0 || std::min(rest.x, rest.y) <= 0) continue;
      // At the map's edge, a void joins the empty space outside.
      const bool is_at_edge =
          std::min(beside.x, beside.y) == 0 || std::min(rest.x, rest.y) <= side_;
      const double points = 1.0 * std::min(rest.x, side_) * std::min(rest.y, side_);
      const double heights = survey_.pyramid.block(beside.x, beside.y, side_).count;
      if (points >= 2 * side_ && heights <= (is_at_edge ? points / 3 : 0)) level = hole;
    }
    return level;
  }

 private:
  const Survey& survey_;
  int side_;
  std::map<std::pair<int, int>, float> levels_;
};

// The mean of the heights beside a vertex; NaN if there are none.
float level_beside(const Lattice::Patch& patch, int index) {
  float sum = 0;
  float count = 0;
  for (const int other : {index % patch.columns > 0 ? index - 1 : -1,
                          (index + 1) % patch.columns > 0 ? index + 1 : -1, index - patch.columns,
                          index + patch.columns}) {
    if (other < 0 || other >= std::ssize(patch.vertices) || patch.vertices[other].is_hole())
      continue;
    sum += patch.vertices[other].height;
    ++count;
  }
  return count > 0 ? sum / count : hole;
}

}  // namespace

void flag_holes(Canvas& canvas, const Sheet& sheet, const Survey& survey) {
  if (survey.map.statistics.count == survey.map.points()) return;
  const double cell = canvas.viewport().cell.x / sheet.camera.scale();
  Voids voids(survey, cell / std::min(sheet.ground.spacing().x, sheet.ground.spacing().y));
  const double slack = 3 * cell + glm::length(sheet.spacing());
  for (const Lattice::Patch* patch : sheet.patches) {
    for (int index = 0; index < std::ssize(patch->vertices); ++index) {
      if (!patch->vertices[index].has_holes) continue;
      const int i = patch->left + index % patch->columns;
      const int j = patch->top + index / patch->columns;
      const Region block = sheet.lattice.block_of(i, j);
      const float level = voids.level_near(block.left, block.top);
      if (std::isnan(level)) continue;
      float height = patch->vertices[index].height;
      if (std::isnan(height)) height = level_beside(*patch, index);
      const ScreenPoint seen = sheet.camera.project(
          sheet.ground.place(sheet.lattice.column_of(i), sheet.lattice.row_of(j),
                             std::isnan(height) ? level : height));
      if (seen.depth < canvas.depth_at(seen.x, seen.y) + slack)
        canvas.flag(Flag::Kind::missing, seen);
    }
  }
}

void Sheet::draw_needle(Canvas& canvas, const Ground::Footing& footing, double low, double high,
                        Rgb color) const {
  ScreenPoint foot = camera.project(ground.place(footing, low));
  ScreenPoint tip = camera.project(ground.place(footing, high));
  foot.depth -= 2 * camera.pen_width();
  tip.depth -= 2 * camera.pen_width();
  const auto shader = [color](double) { return color; };
  draw_line(canvas, foot, tip, shader, 1, true);
  // Seen end-on, the line may have had the depth of its far end.
  const ScreenPoint& near = foot.depth < tip.depth ? foot : tip;
  draw_line(canvas, near, near, shader, 1, true);
}

void draw_spikes(Canvas& canvas, const Sheet& sheet, const Survey& survey) {
  const double points_a_dot =
      canvas.viewport().pen / (sheet.camera.scale() * sheet.ground.spacing().x);
  if (sheet.lattice.stride() == 1 && points_a_dot < 0.5) return;  // its faces show it
  // A few may be faults, and stand out in the colours of the scale's ends. Many are the land's own.
  const bool are_rare = survey.spikes.size() <= 64;
  for (const MapPoint& spike : survey.spikes) {
    const float around = survey.pyramid.block(spike.column / 8, spike.row / 8, 8).mean;
    const double extreme = spike.height > around ? 1e30 : -1e30;
    const Rgb own = survey.map.rows[spike.row].color(spike.column);
    const Rgb color =
        sheet.tint.has_own(own) ? own : sheet.tint.by_height(are_rare ? extreme : spike.height);
    sheet.draw_needle(canvas, sheet.ground.footing(spike.column, spike.row), around, spike.height,
                      color);
  }
}

}  // namespace cell3d
