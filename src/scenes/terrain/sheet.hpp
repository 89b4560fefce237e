// The part of a lattice that is in view, as a mesh, and the two ways to draw it.
#pragma once

#include <array>
#include <span>

#include "cell3d/raster/mesh.hpp"
#include "heightmap/lattice.hpp"
#include "heightmap/survey.hpp"
#include "scenes/terrain/ground.hpp"
#include "scenes/terrain/tint.hpp"

namespace cell3d {

/// The patches' vertices follow each other in the mesh, holes and all.
struct Sheet {
  const Lattice& lattice;
  std::span<const Lattice::Patch* const> patches;
  const Ground& ground;
  const Camera& camera;
  const Tint& tint;
  Mesh& mesh;
  MeshRaster& raster;
  /// It is seen from straight above in a linear palette, so its colours are to be read, not shaded.
  bool is_chart;

  /// Fills the mesh, and calls `visit(vertex, footing)` for each of its vertices.
  template <class Visitor>
  void build(const Visitor& visit) const {
    mesh.origin = camera.unproject({camera.viewport().width / 2.0, camera.viewport().height / 2.0});
    if (glm::length(mesh.origin) > 4) mesh.origin = Vec3(0);
    mesh.positions.clear();
    mesh.triangles.clear();
    std::array<Ground::GridLine, Lattice::patch_side + 1> columns{};
    for (const Lattice::Patch* patch : patches) {
      const glm::uvec3 first(static_cast<unsigned>(mesh.positions.size()));
      for (const glm::u16vec3& face : patch->faces)
        mesh.triangles.push_back(first + glm::uvec3(face));
      for (int i = 0; i < patch->columns; ++i)
        columns[i] = ground.column(lattice.column_of(patch->left + i));
      const Lattice::Vertex* vertex = patch->vertices.data();
      for (int j = 0; j < patch->rows; ++j) {
        const Ground::GridLine row = ground.row(lattice.row_of(patch->top + j));
        for (int i = 0; i < patch->columns; ++i, ++vertex) {
          const Ground::Footing footing = ground.footing(columns[i], row);
          mesh.positions.emplace_back(
              (vertex->is_hole() ? footing.base : ground.place(footing, vertex->height)) -
              mesh.origin);
          visit(*vertex, footing);
        }
      }
    }
  }

  [[nodiscard]] ScreenPoint project(std::size_t vertex) const {
    return camera.project(mesh.origin + Vec3(mesh.positions[vertex]));
  }
  /// The distance between neighbouring vertices, along a row and down a column.
  [[nodiscard]] Vec2 spacing() const {
    return Vec2(lattice.column_of(1), lattice.row_of(1)) * ground.spacing();
  }

  /// Draws a lone peak or pit as an upright line, since its faces may be too thin to cover any
  /// sample. It is brought forward to show over the ground that it stands on. Give it the tip's
  /// colour: the tip of a pit is out of sight from most places.
  void draw_needle(Canvas& canvas, const Ground::Footing& footing, double low, double high,
                   Rgb color) const;
};

/// Grid lines, no nearer to each other than `line_gap` in the scene's units. Returns the most
/// points from one line to the next.
int draw_wire(Canvas& canvas, const Sheet& sheet, double line_gap, bool show_hidden);

/// After the sheet is drawn: flags each cell that has a hole too small to show.
void flag_holes(Canvas& canvas, const Sheet& sheet);
void draw_spikes(Canvas& canvas, const Sheet& sheet, const Survey& survey);

/// A hill-shaded surface.
void draw_solid(Canvas& canvas, const Sheet& sheet, const Palette& palette);
/// The same surface, dim, for lines to go over. It leaves the z-buffer empty.
void draw_ground(Canvas& canvas, const Sheet& sheet, const Palette& palette);

}  // namespace cell3d
