#pragma once

#include <glm/gtc/type_precision.hpp>
#include <unordered_map>

#include "heightmap/pyramid.hpp"

namespace cell3d {

/// A map at one level of detail: each vertex stands for a block of stride × stride points.
/// Vertices are tied to the map, not to the view, so nothing shimmers as the map turns. They are
/// made a patch at a time, when asked for.
class Lattice {
 public:
  struct Vertex {
    /// The block's mean, or on a map of noise one of its points; but if a peak or a pit stands
    /// alone in it, that. NaN for a hole.
    float height = hole;
    /// The lone pit and peak. Each is the block's mean if there is none.
    float low = hole, high = hole;
    /// The rise from one vertex to the next, along a row and down a column.
    float rise_across = 0, rise_down = 0;
    Rgb color = no_color;
    /// A neighbour is a hole, or off the map.
    bool on_rim = false;
    /// It has no neighbour to join.
    bool is_isolated = false;
    bool has_face = false;
    /// Any point of its block is a hole.
    bool has_holes = true;

    [[nodiscard]] bool is_hole() const { return std::isnan(height); }
    [[nodiscard]] bool stands_alone() const { return low < high; }
  };

  /// The quads along a patch's side. Neighbouring patches share their edge vertices.
  static constexpr int patch_side = 16;

  struct Patch {
    int left, top;  ///< The first vertex's place in the lattice.
    int columns, rows;
    std::vector<Vertex> vertices;
    std::vector<glm::u16vec3> faces;  ///< Clockwise from above.
  };

  /// With `wraps`, one more column of vertices repeats the first, to close a globe.
  Lattice(const Heightmap& map, const Pyramid& pyramid, int stride, bool wraps);

  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] bool wraps() const { return wraps_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }

  /// Where a vertex is on the map, in points. The first and the last lie on its edges.
  [[nodiscard]] double column_of(int i) const { return i * column_step_; }
  [[nodiscard]] double row_of(int j) const { return j * row_step_; }

  /// The points behind a vertex.
  [[nodiscard]] Region block_of(int i, int j) const;

  /// The patch at (i, j) starts at vertex (i, j) × patch_side. They last until the next call, and
  /// up to `most_kept` are kept for it.
  std::vector<const Patch*> patches(std::span<const glm::ivec2> places, std::size_t most_kept);

 private:
  [[nodiscard]] Patch make_patch(int left, int top) const;

  const Pyramid* pyramid_;
  int stride_;
  bool wraps_;
  bool keeps_noise_;
  glm::ivec2 points_;
  int block_columns_, block_rows_;
  int columns_, rows_;
  double column_step_, row_step_;
  std::unordered_map<int, Patch> patches_;
};

}  // namespace cell3d
