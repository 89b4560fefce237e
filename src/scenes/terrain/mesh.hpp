// The two ways to draw a lattice.
#pragma once

#include <array>
#include <span>

#include "cell3d/heightmap/lattice.hpp"
#include "cell3d/raster/canvas.hpp"
#include "scenes/terrain/ground.hpp"
#include "scenes/terrain/tint.hpp"

namespace cell3d {

struct Mesh {
  const Lattice& lattice;
  std::span<const Lattice::Patch* const> patches;
  const Ground& ground;
  const Camera& camera;
  const Tint& tint;
  bool is_closed;  ///< A globe with no holes, whose underside is never seen.

  /// Calls `visit(index, footing)` for each vertex of a patch that is not a hole.
  template <class Visitor>
  void for_each_vertex(const Lattice::Patch& patch, const Visitor& visit) const {
    std::array<Ground::GridLine, Lattice::patch_side + 1> columns{};
    for (int i = 0; i < patch.columns; ++i)
      columns[i] = ground.column(lattice.column_of(patch.left + i));
    for (int j = 0, index = 0; j < patch.rows; ++j) {
      const Ground::GridLine row = ground.row(lattice.row_of(patch.top + j));
      for (int i = 0; i < patch.columns; ++i, ++index) {
        if (!patch.vertices[index].is_hole()) visit(index, ground.footing(columns[i], row));
      }
    }
  }

  /// Calls `visit(a, b, c)` with the vertices' indices, for each face of a patch that may show.
  template <class Visitor>
  void for_each_face(const Lattice::Patch& patch, std::span<const ScreenPoint> points,
                     const Visitor& visit) const {
    const auto height = [&](int index) { return patch.vertices[index].height; };
    const auto face = [&](int a, int b, int c) {
      const bool is_from_below = (points[b].x - points[a].x) * (points[c].y - points[a].y) <
                                 (points[b].y - points[a].y) * (points[c].x - points[a].x);
      if (!is_closed || !is_from_below) visit(a, b, c);
    };
    for (int j = 0; j + 1 < patch.rows; ++j) {
      for (int a = j * patch.columns; a + 1 < (j + 1) * patch.columns; ++a) {
        const int b = a + 1;
        const int c = a + patch.columns;
        const int d = c + 1;
        if (std::isnan(height(a) + height(b) + height(c) + height(d))) continue;
        // The more level diagonal follows ridges and the edges of plateaus.
        const bool falling = std::abs(height(a) - height(d)) <= std::abs(height(b) - height(c));
        face(a, b, falling ? d : c);
        face(d, c, falling ? a : b);
      }
    }
  }

  /// The distance between neighbouring vertices, along a row and down a column.
  [[nodiscard]] Vec2 spacing() const {
    return Vec2(lattice.column_of(1), lattice.row_of(1)) * ground.spacing();
  }

  /// Draws a vertex's lone peak and pit as upright lines, since its faces may be too thin to
  /// cover any sample. They are brought forward by `margin`, to show over the ground they stand on.
  /// Give them the tip's colour: the tip of a pit is out of sight from most places.
  void draw_needles(Canvas& canvas, const Ground::Footing& footing, const Lattice::Vertex& vertex,
                    Rgb color, double margin) const;
};

/// Grid lines, no nearer to each other than `line_gap` in the scene's units.
void draw_wire(Canvas& canvas, const Mesh& mesh, double line_gap, bool show_hidden);

/// A hill-shaded surface.
void draw_solid(Canvas& canvas, const Mesh& mesh, const Palette& palette);

}  // namespace cell3d
