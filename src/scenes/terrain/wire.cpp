// The wireframe. Faces go into the z-buffer alone, and then lines are tested against it.
// Only every few rows and columns of the lattice get a line, but a line follows every vertex on it.
#include "cell3d/raster/line.hpp"
#include "cell3d/raster/triangle.hpp"
#include "scenes/terrain/mesh.hpp"

namespace cell3d {
namespace {

using Vertex = Lattice::Vertex;

// Which of `count` rows or columns have a line: every `step`-th, and the last.
struct Ruling {
  int count;
  int step;

  Ruling(int vertices, double spacing, double gap)
      : count(vertices),
        step(gap > spacing ? static_cast<int>(std::min(std::ceil(gap / spacing), 1e6)) : 1) {}

  [[nodiscard]] bool has_line(int index) const {
    return index == 0 || index == count - 1 ||
           (index % step == 0 && 2 * (count - 1 - index) > step);
  }
};

class WirePainter {
 public:
  WirePainter(Canvas& canvas, const Mesh& mesh, double line_gap)
      : canvas_(canvas),
        mesh_(mesh),
        columns_(mesh.lattice.columns(), mesh.spacing().x, line_gap),
        rows_(mesh.lattice.rows(), mesh.spacing().y, line_gap),
        margin_(std::max(1.0, canvas.viewport().aspect) / mesh.camera.scale()) {}

  std::vector<ScreenPoint> project(const Lattice::Patch& patch) {
    std::vector<ScreenPoint> points(patch.vertices.size());
    mesh_.for_each_vertex(patch, [&](int index, const Ground::Footing& footing) {
      const Vertex& vertex = patch.vertices[index];
      points[index] = mesh_.camera.project(mesh_.ground.place(footing, vertex.height));
      if (vertex.stands_alone()) lone_.emplace_back(footing, &vertex);
    });
    return points;
  }

  void draw_faces(const Lattice::Patch& patch, const std::vector<ScreenPoint>& points) {
    mesh_.for_each_face(patch, points, [&](int a, int b, int c) {
      draw_occluder(canvas_, points[a], points[b], points[c], margin_);
    });
  }

  void draw_lines(const Lattice::Patch& patch, const std::vector<ScreenPoint>& points) {
    const auto edge = [&](int a, int b, bool is_ruled) {
      const Vertex& from = patch.vertices[a];
      const Vertex& to = patch.vertices[b];
      // Coasts of holes and lone peaks keep their edges, wherever the ruling falls.
      const bool is_kept = (from.on_rim && to.on_rim) || from.stands_alone() || to.stands_alone();
      if ((is_ruled || is_kept) && !to.is_hole()) draw_edge(points[a], points[b], from, to);
    };
    for (int j = 0, index = 0; j < patch.rows; ++j) {
      const bool row_has_line = rows_.has_line(patch.top + j);
      for (int i = 0; i < patch.columns; ++i, ++index) {
        const Vertex& vertex = patch.vertices[index];
        if (vertex.is_hole()) continue;
        if (i + 1 < patch.columns) edge(index, index + 1, row_has_line);
        if (j + 1 < patch.rows)
          edge(index, index + patch.columns, columns_.has_line(patch.left + i));
        if (vertex.is_isolated) draw_edge(points[index], points[index], vertex, vertex);
      }
    }
  }

  void draw_needles() {
    for (const auto& [footing, vertex] : lone_) {
      mesh_.draw_needles(canvas_, footing, *vertex, mesh_.tint.of(vertex->height, vertex->color),
                         margin_);
    }
  }

 private:
  void draw_edge(const ScreenPoint& a, const ScreenPoint& b, const Vertex& from, const Vertex& to) {
    const Tint& tint = mesh_.tint;
    if (tint.has_own(from.color) || tint.has_own(to.color)) {
      const Rgb first = tint.of(from.height, from.color);
      const Rgb last = tint.of(to.height, to.color);
      draw_line(canvas_, a, b, [&](double share) { return mix(first, last, stepped(share, 4)); });
    } else {
      draw_line(canvas_, a, b, [&](double share) {
        return tint.by_height(from.height + (to.height - from.height) * share);
      });
    }
  }

  Canvas& canvas_;
  const Mesh& mesh_;
  Ruling columns_, rows_;
  std::vector<std::pair<Ground::Footing, const Vertex*>> lone_;
  double margin_;  // the depth of one sample's width
};

}  // namespace

void draw_wire(Canvas& canvas, const Mesh& mesh, double line_gap, bool show_hidden) {
  WirePainter painter(canvas, mesh, line_gap);
  std::vector<std::vector<ScreenPoint>> points;
  for (const Lattice::Patch* patch : mesh.patches) {
    points.push_back(painter.project(*patch));
    if (!show_hidden) painter.draw_faces(*patch, points.back());
  }
  for (std::size_t i = 0; i < points.size(); ++i) painter.draw_lines(*mesh.patches[i], points[i]);
  painter.draw_needles();
}

}  // namespace cell3d
