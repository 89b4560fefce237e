// The two ways to draw a lattice.
#pragma once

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

  [[nodiscard]] Ground::Footing footing(const Lattice::Patch& patch, int i, int j) const {
    return ground.footing(lattice.column_of(patch.left + i), lattice.row_of(patch.top + j));
  }
  /// The distance between neighbouring vertices, along a row and down a column.
  [[nodiscard]] Vec2 spacing() const {
    return Vec2(lattice.column_of(1), lattice.row_of(1)) * ground.spacing();
  }

  /// Draws a vertex's lone peak and pit as upright lines, since its faces may be too thin to
  /// cover any sample. They are brought forward by `margin`, to show over the ground they stand on.
  void draw_needles(Canvas& canvas, const Ground::Footing& footing, const Lattice::Vertex& vertex,
                    double margin) const;
};

/// Calls `triangle(a, b, c)` with indices of vertices, for the faces between a patch's heights.
template <class Visitor>
void for_each_triangle(const Lattice::Patch& patch, const Visitor& triangle) {
  const auto height = [&](int index) { return patch.vertices[index].height; };
  for (int j = 0; j + 1 < patch.rows; ++j) {
    for (int a = j * patch.columns; a + 1 < (j + 1) * patch.columns; ++a) {
      const int b = a + 1;
      const int c = a + patch.columns;
      const int d = c + 1;
      if (std::isnan(height(a) + height(b) + height(c) + height(d))) continue;
      // The more level diagonal follows ridges and the edges of plateaus.
      const bool falling = std::abs(height(a) - height(d)) <= std::abs(height(b) - height(c));
      triangle(a, b, falling ? d : c);
      triangle(c, d, falling ? a : b);
    }
  }
}

/// Grid lines, no nearer to each other than `line_gap` in the scene's units.
void draw_wire(Canvas& canvas, const Mesh& mesh, double line_gap, bool show_hidden);

/// A hill-shaded surface.
void draw_solid(Canvas& canvas, const Mesh& mesh, const Palette& palette);

}  // namespace cell3d
