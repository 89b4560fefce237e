#pragma once

#include <map>

#include "models/import.hpp"

namespace cell3d {

/// Channels from 0 to 1, as a colour. Any that is out of range, or no number, is brought within it.
Rgb rgb_of_shares(const glm::vec3& shares);

/// The same for channels that some writers take from 0 to 1, and others from 0 to 255.
Rgb rgb_of_shares_or_bytes(const glm::vec3& channels);

/// What is mostly opaque is drawn as wholly so.
inline float opacity_of(double alpha) {
  return alpha < 0.5 ? static_cast<float>(std::max(alpha, 0.0)) : 1;
}

/// Gathers polygons over one list of vertices, and makes parts of them.
class Faces {
 public:
  struct Corner {
    unsigned vertex;
    Rgb color = white;
    glm::vec2 uv{0};
  };

  /// The vertices, and the faces and lines that look as their vertices do.
  Part plain;

  /// Vertices count from the first, so that floats hold the detail of a far-off model.
  void add_vertex(const Vec3& position) {
    if (!has_origin_ && std::isfinite(position.x + position.y + position.z)) {
      plain.mesh.origin = position;
      has_origin_ = true;
    }
    plain.mesh.positions.emplace_back(position - plain.mesh.origin);
  }
  [[nodiscard]] std::size_t vertex_count() const { return plain.mesh.positions.size(); }

  void add_face(std::span<const unsigned> vertices) {
    if (vertices.size() != 3) return add_polygon(vertices);
    plain.mesh.triangles.emplace_back(vertices[0], vertices[1], vertices[2]);
  }
  /// A face with a look of its own. A vertex is split where its corners differ.
  void add_face(std::span<const Corner> corners, const Material& material);

  /// For each vertex, whether a face or a line has it.
  [[nodiscard]] std::vector<bool> used_vertices() const;
  /// Moves the parts out.
  void add_to(Import& model);

 private:
  struct Copy {
    const Part* part = nullptr;
    unsigned vertex = 0;
  };
  void add_polygon(std::span<const unsigned> vertices);
  unsigned copy_of(const Corner& corner, Part& part);

  bool has_origin_ = false;
  std::map<Material, Part> dressed_;
  std::vector<Copy> last_copies_;  // of each vertex
  std::vector<unsigned> polygon_;
};

}  // namespace cell3d
