#include "models/edges.hpp"

#include "scenes/lamps.hpp"

namespace cell3d {

std::vector<Edge> edges_of(const Model& model, const std::vector<glm::vec3>& known) {
  constexpr float crease_cosine = 0.76F;  // of 40 degrees
  const Mesh& mesh = model.mesh;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sides;
  for (std::uint32_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner) {
    const auto [low, high] = std::minmax(mesh.triangles[corner / 3][corner % 3],
                                         mesh.triangles[corner / 3][(corner + 1) % 3]);
    const glm::uvec3& all = mesh.triangles[corner / 3];
    if (all.x == all.y || all.y == all.z || all.z == all.x) continue;  // it would pass for a crease
    sides.emplace_back(std::uint64_t{low} << 32 | high, corner);
  }
  std::ranges::sort(sides);
  std::vector<Edge> edges;
  for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
    const auto [key, corner] = sides[first];
    while (end < sides.size() && sides[end].first == key) ++end;
    const auto wing = [&](std::size_t side) {
      return mesh.triangles[sides[side].second / 3][(sides[side].second + 2) % 3];
    };
    const glm::uvec2 ends(key >> 32, key & 0xffffffff);
    const glm::vec3 one = area_of(mesh.positions, {ends, wing(first)});
    const glm::vec3 other = area_of(mesh.positions, {ends, wing(end - 1)});
    const float cosine = -glm::dot(glm::normalize(one), glm::normalize(other));
    if (end == first + 2 && !(cosine < 0.99999F)) continue;
    // Thinning crumples a surface, but makes no crease where the full one is smooth.
    const glm::vec3 smooth = known[known[ends.x] == glm::vec3(0) ? ends.y : ends.x];
    const bool is_crease = smooth == glm::vec3(0) && (end > first + 2 || cosine < crease_cosine);
    const float room = is_crease || end == first + 1
                           ? INFINITY
                           : std::min(glm::length(one), glm::length(other)) /
                                 glm::distance(mesh.positions[ends.x], mesh.positions[ends.y]);
    const Texture* texture = model.textures.empty() ? nullptr : model.textures[corner / 3];
    edges.push_back({ends,
                     {wing(first), wing(end - 1)},
                     room,
                     smooth,
                     texture != nullptr     ? texture->at(model.uvs[corner])
                     : model.colors.empty() ? white
                                            : model.colors[corner]});
  }
  return edges;
}

}  // namespace cell3d
