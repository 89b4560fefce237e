// What thinning would paint over: holes, and single points far from their neighbours.
#include <utility>

#include "raster/line.hpp"
#include "scenes/terrain/sheet.hpp"

namespace cell3d {
namespace {

// The vertices in view that have holes, as groups that touch.
class Voids {
 public:
  struct Spot {
    glm::ivec2 place;  // in the lattice
    const Lattice::Patch* patch;
    int index;
  };

  explicit Voids(const Sheet& sheet) {
    glm::ivec2 last(0);
    for (const Lattice::Patch* patch : sheet.patches) {
      for (int index = 0; index < std::ssize(patch->vertices); ++index) {
        if (!patch->vertices[index].has_holes) continue;
        const glm::ivec2 place(patch->left + index % patch->columns,
                               patch->top + index / patch->columns);
        spots_.push_back({place, patch, index});
        first_ = glm::min(first_, place - 1);
        last = glm::max(last, place + 1);
      }
    }
    if (spots_.empty()) return;
    width_ = last.x - first_.x + 1;
    unvisited_.resize(1UL * width_ * (last.y - first_.y + 1));
    for (const Spot& spot : spots_) slot(spot.place) = &spot;
  }

  template <class Visitor>
  void for_each_group(const Visitor& visit) {
    std::vector<const Spot*> group;
    const auto take = [&](const glm::ivec2& place) {
      if (const Spot* spot = std::exchange(slot(place), nullptr)) group.push_back(spot);
    };
    for (const Spot& start : spots_) {
      group.clear();
      take(start.place);
      for (std::size_t i = 0; i < group.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
        for (int at = 0; at < 9; ++at) take(group[i]->place + glm::ivec2(at % 3 - 1, at / 3 - 1));
      }
      if (!group.empty()) visit(group);
    }
  }

 private:
  const Spot*& slot(const glm::ivec2& place) {
    return unvisited_[1UL * (place.y - first_.y) * width_ + place.x - first_.x];
  }

  std::vector<Spot> spots_;
  glm::ivec2 first_{longest_map_side};
  int width_ = 0;
  std::vector<const Spot*> unvisited_;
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

// A void that covers several cells shows by itself, as a gap, and so does its coast.
void flag_holes(Canvas& canvas, const Sheet& sheet) {
  constexpr double least_gap_cells = 4;
  constexpr double least_gap_vertices = 10;
  const Viewport& viewport = canvas.viewport();
  const double cell = viewport.cell.x / sheet.camera.scale();
  const double cell_area = cell * viewport.cell.y * viewport.aspect / sheet.camera.scale();
  const double least_gap = std::max(
      least_gap_vertices, least_gap_cells * cell_area / (sheet.spacing().x * sheet.spacing().y));
  const double slack = 3 * cell + glm::length(sheet.spacing());
  Voids(sheet).for_each_group([&](std::span<const Voids::Spot* const> group) {
    const auto is_gap = [](const Voids::Spot* spot) {
      return spot->patch->vertices[spot->index].is_hole();
    };
    if (static_cast<double>(std::ranges::count_if(group, is_gap)) >= least_gap) return;
    for (const Voids::Spot* spot : group) {
      const float height = is_gap(spot) ? level_beside(*spot->patch, spot->index)
                                        : spot->patch->vertices[spot->index].height;
      if (std::isnan(height)) continue;  // those around it are flagged
      const ScreenPoint seen = sheet.camera.project(sheet.ground.place(
          sheet.lattice.column_of(spot->place.x), sheet.lattice.row_of(spot->place.y), height));
      if (seen.depth < canvas.depth_at(seen.x, seen.y) + slack)
        canvas.flag(Flag::Kind::missing, seen);
    }
  });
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
