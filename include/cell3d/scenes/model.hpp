// A mesh with a look, and one call that draws it.
#pragma once

#include <span>

#include "cell3d/cells/palette.hpp"
#include "cell3d/raster/mesh.hpp"

namespace cell3d {

struct Texture {
  /// What lies outside 0 to 1.
  enum class Wrap { repeat, clamp, mirror };

  int width = 0, height = 0;
  std::vector<Rgb> pixels;  ///< From the top row.
  Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;

  /// v runs up.
  [[nodiscard]] Rgb at(const glm::vec2& uv) const;
};

/// All but the mesh may be empty. The lists have an entry for each corner of each triangle, in
/// order, so a crease or a seam needs no second vertex.
struct Model {
  Mesh mesh;
  std::vector<glm::vec3> normals;  ///< Without them, faces are flat.
  std::vector<Rgb> colors;         ///< With neither these nor textures, the palette colours it.
  std::vector<glm::vec2> uvs;
  /// For each triangle, the texture that multiplies its colours, or null. They are not owned.
  std::vector<const Texture*> textures;
};

/// Normals for the corners, smooth where faces meet at less than `crease` degrees, however they are
/// wound. A vertex keeps its entry in `known`, if that is there and not zero.
std::vector<glm::vec3> smooth_normals(const Mesh& mesh, double crease = 40,
                                      std::span<const glm::vec3> known = {});

/// Draws both sides of each face, clipped at the eye and lit by lamps that move with the viewer.
void draw_model(Canvas& canvas, const Camera& camera, const Model& model, const Palette& palette,
                bool is_flat = false, bool own_colors = true);

}  // namespace cell3d
