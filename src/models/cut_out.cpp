// The rasteriser finds the nearest face before it looks at a texture, so a hole must be one in the
// mesh. A face that is partly clear is cut into small ones, which a terminal cannot tell from
// texels.
#include "models/cut_out.hpp"

#include <utility>

namespace cell3d {
namespace {

constexpr double most_pieces = 400'000;  // in a whole model
constexpr int most_cuts = 64;            // along one edge

// The corners of a piece, as shares of the way along two edges of its face.
using Piece = std::array<glm::vec2, 3>;

std::vector<Piece> pieces_of(int cuts) {
  std::vector<Piece> pieces;
  const auto at = [cuts](int i, int j) { return glm::vec2(i, j) / static_cast<float>(cuts); };
  for (int i = 0; i < cuts; ++i) {
    for (int j = 0; i + j < cuts; ++j) {
      pieces.push_back({at(i, j), at(i + 1, j), at(i, j + 1)});
      if (i + j + 1 < cuts) pieces.push_back({at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)});
    }
  }
  return pieces;
}

template <class Value>
Value within(const std::vector<Value>& values, const glm::uvec3& face, const glm::vec2& place) {
  return values[face.x] * (1 - place.x - place.y) + values[face.y] * place.x +
         values[face.z] * place.y;
}

void add_piece(Part& part, const glm::uvec3& face, const Piece& piece) {
  const auto first = static_cast<unsigned>(part.uvs.size());
  for (const glm::vec2& place : piece) {
    part.mesh.positions.push_back(within(part.mesh.positions, face, place));
    part.uvs.push_back(within(part.uvs, face, place));
    if (part.colors.size() > 1) part.colors.push_back(part.colors[face.x]);
  }
  part.mesh.triangles.emplace_back(first, first + 1, first + 2);
}

void cut_part(Part& part, const Texture& texture, const std::vector<Piece>& pieces) {
  std::vector<glm::uvec3> faces = std::exchange(part.mesh.triangles, {});
  std::vector<Piece> kept;
  for (const glm::uvec3& face : faces) {
    kept.clear();
    std::ranges::copy_if(pieces, std::back_inserter(kept), [&](const Piece& piece) {
      const Rgb texel = texture.at(within(part.uvs, face, (piece[0] + piece[1] + piece[2]) / 3.0F));
      return static_cast<float>(texel >> 24) >= 255 * part.material.cutoff;
    });
    if (kept.size() == pieces.size()) {
      part.mesh.triangles.push_back(face);
    } else {
      for (const Piece& piece : kept) add_piece(part, face, piece);
    }
  }
  if (!part.mesh.triangles.empty()) return;
  // A texture that is faint all over is tinted glass.
  part.mesh.triangles = std::move(faces);
  part.material.opacity = clear_glass_opacity;
}

}  // namespace

void cut_holes(Import& model) {
  const auto has_holes = [](const Part& part) {
    return part.material.texture >= 0 && part.material.cutoff > 0;
  };
  double faces = 1;
  for (const Part& part : model.parts)
    faces += has_holes(part) ? std::ssize(part.mesh.triangles) : 0;
  const int cuts = std::clamp(static_cast<int>(std::sqrt(most_pieces / faces)), 1, most_cuts);
  for (Part& part : model.parts) {
    if (has_holes(part)) cut_part(part, model.textures[part.material.texture], pieces_of(cuts));
  }
  for (Texture& texture : model.textures) {
    for (Rgb& pixel : texture.pixels) pixel &= white;
  }
}

}  // namespace cell3d
