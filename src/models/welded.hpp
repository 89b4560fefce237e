#pragma once

#include "models/import.hpp"

namespace cell3d {

/// Faces with one vertex at each place, however many a file has there for seams and creases.
struct Welded {
  Welded(const std::vector<glm::vec3>& part_positions, const std::vector<glm::uvec3>& faces);

  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> sources;  ///< For each, one of the part's vertices there.
  std::vector<glm::uvec3> triangles;
};

/// Fewer faces on the same vertices.
struct Thinned {
  std::vector<glm::uvec3> triangles;
  /// Each vertex's normal at full detail, or zero on a crease. Lit by these, it looks the same.
  std::vector<glm::vec3> normals;
};

/// About `triangles` at most, unless that would merge vertices over `gap` apart. None if that
/// would save little.
std::optional<Thinned> thin(const Welded& welded, std::size_t triangles, double gap);

/// How many different places its parts have vertices at. A cloud's points all count.
std::size_t count_vertices(const Import& model);

}  // namespace cell3d
