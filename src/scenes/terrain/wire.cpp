// The wireframe. Faces go into the z-buffer alone, and then lines are tested against it.
// Only every few rows and columns of the lattice get a line, but a line follows every vertex on it.
#include "raster/line.hpp"
#include "scenes/terrain/sheet.hpp"

namespace cell3d {
namespace {

using Vertex = Lattice::Vertex;

// Which of `count` rows or columns have a line: every `step`-th, and the last.
struct Ruling {
  int count;
  int step;

  Ruling(int vertices, double spacing, double gap)
      : count(vertices),
        step(gap > spacing ? static_cast<int>(std::min(std::ceil(gap / spacing), 1.0 + vertices))
                           : 1) {}

  [[nodiscard]] bool has_line(int index) const {
    return index == 0 || index == count - 1 ||
           (index % step == 0 && 2 * (count - 1 - index) > step);
  }
};

void draw_edge(Canvas& canvas, const Tint& tint, const ScreenPoint& a, const ScreenPoint& b,
               const Vertex& from, const Vertex& to) {
  const float strength = tint.share((from.height + to.height) / 2);
  if (tint.has_own(from.color) || tint.has_own(to.color)) {
    const Rgb first = tint.of(from.height, from.color);
    const Rgb last = tint.of(to.height, to.color);
    draw_line(
        canvas, a, b, [&](double share) { return mix(first, last, stepped(share, 4)); }, strength);
  } else {
    draw_line(
        canvas, a, b,
        [&](double share) {
          return tint.by_height(from.height + (to.height - from.height) * share);
        },
        strength);
  }
}

// The patch's vertices begin at `first` in the mesh.
void draw_lines(Canvas& canvas, const Sheet& sheet, const Lattice::Patch& patch, std::size_t first,
                const Ruling& columns, const Ruling& rows) {
  const auto edge = [&](int a, int b, bool is_ruled) {
    const Vertex& from = patch.vertices[a];
    const Vertex& to = patch.vertices[b];
    // Coasts of holes and lone peaks keep their edges, wherever the ruling falls.
    const bool is_kept = (from.on_rim && to.on_rim) || from.stands_alone() || to.stands_alone();
    if ((is_ruled || is_kept) && !to.is_hole())
      draw_edge(canvas, sheet.tint, sheet.project(first + a), sheet.project(first + b), from, to);
  };
  for (int j = 0, index = 0; j < patch.rows; ++j) {
    const bool row_has_line = rows.has_line(patch.top + j);
    for (int i = 0; i < patch.columns; ++i, ++index) {
      if (patch.vertices[index].is_hole()) continue;
      if (i + 1 < patch.columns) edge(index, index + 1, row_has_line);
      if (j + 1 < patch.rows) edge(index, index + patch.columns, columns.has_line(patch.left + i));
      if (patch.vertices[index].is_isolated) edge(index, index, true);
    }
  }
}

}  // namespace

int draw_wire(Canvas& canvas, const Sheet& sheet, double line_gap, bool show_hidden) {
  std::vector<std::pair<Ground::Footing, const Vertex*>> lone;
  sheet.build([&](const Vertex& vertex, const Ground::Footing& footing) {
    if (vertex.stands_alone()) lone.emplace_back(footing, &vertex);
  });
  if (!show_hidden)
    sheet.raster.occlude(canvas, sheet.camera, sheet.mesh, sheet.camera.pen_width());

  const Ruling columns(sheet.lattice.columns(), sheet.spacing().x, line_gap);
  const Ruling rows(sheet.lattice.rows(), sheet.spacing().y, line_gap);
  for (std::size_t first = 0; const Lattice::Patch* patch : sheet.patches) {
    draw_lines(canvas, sheet, *patch, first, columns, rows);
    first += patch->vertices.size();
  }
  for (const auto& [footing, vertex] : lone) {
    sheet.draw_needle(canvas, footing, vertex->low, vertex->high,
                      sheet.tint.of(vertex->height, vertex->color));
  }
  return sheet.lattice.stride() * std::max(columns.step, rows.step);
}

}  // namespace cell3d
