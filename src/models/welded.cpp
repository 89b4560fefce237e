#include "models/welded.hpp"

#include <meshoptimizer.h>

#include "scenes/lamps.hpp"

namespace cell3d {
namespace {

constexpr float smooth_cosine = 0.9F;  // between a vertex's normal and each of its faces'

std::vector<glm::vec3> vertex_normals(const std::vector<glm::vec3>& positions,
                                      const std::vector<glm::uvec3>& triangles) {
  std::vector<glm::vec3> sums(positions.size());
  std::vector<float> weights(positions.size());
  for (const glm::uvec3& triangle : triangles) {
    const glm::vec3 area = area_of(positions, triangle);
    const float size = glm::length(area);
    for (int i = 0; i < 3 && size > 0; ++i) {
      sums[triangle[i]] += area * std::copysign(1 / size, glm::dot(area, sums[triangle[i]]));
      ++weights[triangle[i]];
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const float length = glm::length(sums[i]);
    sums[i] = length > smooth_cosine * weights[i] ? sums[i] / length : glm::vec3(0);
  }
  return sums;
}

}  // namespace

Welded::Welded(const std::vector<glm::vec3>& part_positions, const std::vector<glm::uvec3>& faces) {
  if (faces.empty()) return;
  std::vector<unsigned> places(part_positions.size());
  positions.resize(meshopt_generateVertexRemap(places.data(), &faces[0].x, 3 * faces.size(),
                                               part_positions.data(), places.size(),
                                               sizeof(glm::vec3)));
  sources.resize(positions.size());
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    if (places[i] >= positions.size()) continue;  // it is in none of these faces
    positions[places[i]] = part_positions[i];
    sources[places[i]] = i;
  }
  triangles.reserve(faces.size());
  for (const glm::uvec3& face : faces)
    triangles.emplace_back(places[face.x], places[face.y], places[face.z]);
}

std::optional<Thinned> thin(const Welded& welded, std::size_t triangles, double gap) {
  constexpr std::size_t fewest_to_thin = 100;
  if (gap <= 0 || welded.triangles.size() <= fewest_to_thin) return std::nullopt;
  Thinned thinned{welded.triangles, vertex_normals(welded.positions, welded.triangles)};
  // Merging crumples fins and threads, so a part with many creases is thinned far less.
  const bool is_machined =
      8 * std::ranges::count(thinned.normals, glm::vec3(0)) > std::ssize(thinned.normals);
  if (is_machined) gap /= 4;

  const float* positions = &welded.positions[0].x;
  const std::size_t count = welded.positions.size();
  const float extent = meshopt_simplifyScale(positions, count, sizeof(glm::vec3));
  const float error = std::min(static_cast<float>(gap) / extent, 0.25F);
  const std::size_t corners = meshopt_simplifySloppy(
      &thinned.triangles[0].x, &welded.triangles[0].x, 3 * welded.triangles.size(), positions,
      count, sizeof(glm::vec3), 3 * triangles, error, nullptr);
  if (corners == 0 || corners >= 2 * welded.triangles.size()) return std::nullopt;
  thinned.triangles.resize(corners / 3);
  return thinned;
}

std::size_t count_vertices(const Import& model) {
  std::size_t count = 0;
  for (const Part& part : model.parts) {
    const std::vector<glm::vec3>& positions = part.mesh.positions;
    std::vector<unsigned> places(positions.size());
    count += part.is_cloud()
                 ? places.size()
                 : meshopt_generateVertexRemap(places.data(), nullptr, places.size(),
                                               positions.data(), places.size(), sizeof(glm::vec3));
  }
  return count;
}

}  // namespace cell3d
