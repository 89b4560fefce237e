// Ear clipping. An ear is a convex corner whose triangle holds no other corner, and a polygon that
// does not cross itself always has one.
#include "models/parts/triangulate.hpp"

#include <glm/geometric.hpp>

namespace cell3d {
namespace {

// This keeps the time linear. What is left of a polygon that takes more becomes a fan.
constexpr std::size_t most_tests_per_corner = 3000;

class Outline {
 public:
  Outline(const std::vector<glm::vec3>& positions, std::span<const unsigned> polygon)
      : positions_(positions) {
    const Vec3 first = positions[polygon[0]];
    for (std::size_t i = 2; i < polygon.size(); ++i)
      normal_ += glm::cross(at(polygon[i - 1]) - first, at(polygon[i]) - first);
  }

  /// Positive if the way from a through b to c bends as the whole outline does.
  [[nodiscard]] double bend(unsigned a, unsigned b, unsigned c) const {
    return glm::dot(glm::cross(at(b) - at(a), at(c) - at(b)), normal_);
  }

  /// A corner that the outline passes twice, as on the way to a hole, is not in its own triangle.
  [[nodiscard]] bool holds(const glm::uvec3& triangle, unsigned vertex) const {
    for (int i = 0; i < 3; ++i) {
      if (at(vertex) == at(triangle[i]) || bend(triangle[i], triangle[(i + 1) % 3], vertex) < 0)
        return false;
    }
    return true;
  }

 private:
  [[nodiscard]] Vec3 at(unsigned vertex) const { return positions_[vertex]; }

  const std::vector<glm::vec3>& positions_;
  Vec3 normal_{0};
};

void add_fan(Mesh& mesh, std::span<const unsigned> polygon) {
  for (std::size_t i = 2; i < polygon.size(); ++i)
    mesh.triangles.emplace_back(polygon[0], polygon[i - 1], polygon[i]);
}

glm::uvec3 corner_at(std::span<const unsigned> polygon, std::size_t i) {
  const std::size_t last = polygon.size() - 1;
  return {polygon[i == 0 ? last : i - 1], polygon[i], polygon[i == last ? 0 : i + 1]};
}

}  // namespace

void add_triangles(Mesh& mesh, std::span<const unsigned> polygon) {
  if (polygon.size() <= 3 || std::ranges::max(polygon) >= mesh.positions.size())
    return add_fan(mesh, polygon);
  const Outline outline(mesh.positions, polygon);
  std::vector<unsigned> dents;  // only these can be inside an ear
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::uvec3 corner = corner_at(polygon, i);
    if (outline.bend(corner.x, corner.y, corner.z) < 0) dents.push_back(corner.y);
  }
  if (dents.empty()) return add_fan(mesh, polygon);

  std::vector<unsigned> left(polygon.begin(), polygon.end());
  const std::size_t most_tests = most_tests_per_corner * polygon.size();
  std::size_t misses = 0;
  for (std::size_t i = 0, tests = 0; left.size() > 3 && misses < left.size() && tests < most_tests;
       i %= left.size(), tests += dents.size() + left.size() / 64) {
    const glm::uvec3 ear = corner_at(left, i);
    const auto is_inside = [&](unsigned dent) { return outline.holds(ear, dent); };
    if (outline.bend(ear.x, ear.y, ear.z) < 0 || std::ranges::any_of(dents, is_inside)) {
      ++misses;
      ++i;
      continue;
    }
    mesh.triangles.push_back(ear);
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
    misses = 0;
  }
  add_fan(mesh, left);
}

}  // namespace cell3d
