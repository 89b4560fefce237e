#include "models/figure.hpp"

#include <array>
#include <ranges>

#include "models/cut_out.hpp"

namespace cell3d {
namespace {

constexpr std::size_t levels_kept = 4;
constexpr double crease_degrees = 40;

// The columns are where the file's x, y and z go. Its axes are right-handed, and ours are not.
glm::mat3 scene_from_file(UpAxis up) {
  switch (up) {
    case UpAxis::y:
      return {1, 0, 0, 0, 1, 0, 0, 0, -1};
    case UpAxis::z:
      return {1, 0, 0, 0, 0, 1, 0, 1, 0};
    case UpAxis::x:
      return {0, 1, 0, -1, 0, 0, 0, 0, -1};
    case UpAxis::minus_y:
      return {1, 0, 0, 0, -1, 0, 0, 0, 1};
    case UpAxis::minus_z:
      return {1, 0, 0, 0, 0, -1, 0, -1, 0};
    case UpAxis::minus_x:
      return {0, -1, 0, 1, 0, 0, 0, 0, -1};
  }
  std::unreachable();
}

// Glass with nothing behind it would leave a picture too faint to read.
void settle_glass(std::vector<Part>& parts) {
  const auto glass = std::ranges::stable_partition(
      parts, [](const Part& part) { return !part.material.is_glass(); });
  if (glass.size() < parts.size()) return;
  for (Part& part : parts) part.material.opacity = 1;
}

// The first and last vertex along each axis, in each square of a grid across it.
std::vector<Vec3> outline_of(const std::vector<Part>& parts) {
  constexpr int side = 24;
  constexpr float beyond = 9;
  std::vector<std::array<glm::vec3, 2>> ends(3 * side * side,
                                             {glm::vec3(beyond), glm::vec3(-beyond)});
  for (const Part& part : parts) {
    for (const glm::vec3& position : part.mesh.positions) {
      const glm::ivec3 square =
          glm::clamp(glm::ivec3((position + 1.0F) * (side / 2.0F)), 0, side - 1);
#pragma GCC unroll 3
      for (int axis = 0; axis < 3; ++axis) {
        auto& [first, last] =
            ends[(axis * side + square[(axis + 1) % 3]) * side + square[(axis + 2) % 3]];
        if (position[axis] < first[axis]) first = position;
        if (position[axis] > last[axis]) last = position;
      }
    }
  }
  std::vector<Vec3> outline;
  for (const auto& [first, last] : ends) {
    if (first.x < beyond) outline.insert(outline.end(), {first, last});
  }
  return outline;
}

}  // namespace

Figure::Figure(Import imported)
    : imported_(std::move(imported)),
      up_(imported_.up),
      triangle_count_(imported_.triangle_count()) {
  outline_ = outline_of(parts());
  for (const Part& part : parts()) point_count_ += part.mesh.positions.size();
  cut_holes(imported_);
  settle_glass(imported_.parts);
  turn(scene_from_file(up_));
}

void Figure::stand_on(UpAxis up) {
  if (up != up_) turn(scene_from_file(up) * glm::transpose(scene_from_file(up_)));
  up_ = up;
}

void Figure::turn(const glm::mat3& new_from_old) {
  for (Part& part : imported_.parts) {
    // Adding 0 turns -0 into 0, so that equal places have equal bits.
    for (glm::vec3& position : part.mesh.positions) position = new_from_old * position + 0.0F;
  }
  for (Vec3& position : outline_) position = Mat3(new_from_old) * position;
  welded_.clear();
  levels_.clear();
}

Rgb Figure::color_at(const Part& part, std::size_t vertex) const {
  const Texture* texture = texture_of(part);
  if (texture == nullptr) return part.color(vertex);
  return rgb(channels(part.color(vertex)) * channels(texture->at(part.uvs[vertex])) / 255.0F);
}

const Figure::Level& Figure::level(std::size_t triangles, double gap, bool is_wire) {
  if (triangles >= triangle_count_) std::tie(triangles, gap) = std::pair(triangle_count_, 0);
  const std::tuple key(triangles, gap, is_wire);
  if (const auto found = levels_.find(key); found != levels_.end()) return found->second;
  if (levels_.size() >= levels_kept) levels_.clear();
  for (const Part& part : parts() | std::views::drop(welded_.size()))
    welded_.emplace_back(part.mesh.positions, part.mesh.triangles);

  Draft draft;
  std::size_t opaque_triangles = 0;
  for (const auto [part, welded] : std::views::zip(parts(), welded_)) {
    if (part.material.is_glass() && !is_wire) continue;
    const std::size_t share = welded.triangles.size() * triangles / std::max(triangle_count_, 1UL);
    add_faces(part, part.mesh.triangles, welded, thin(welded, share, gap), draft);
    if (!part.material.is_glass()) opaque_triangles = draft.model.mesh.triangles.size();
  }
  Level level{std::move(draft.model)};
  if (is_wire) {
    level.edges = edges_of(level.model, draft.known_normals);
    level.model.mesh.triangles.resize(opaque_triangles);
  } else {
    level.model.normals = smooth_normals(level.model.mesh, crease_degrees, draft.known_normals);
  }
  return levels_[key] = std::move(level);
}

Model Figure::large_faces(double gap) const {
  const auto least_square = static_cast<float>(gap * gap);
  Draft draft;
  for (const Part& part : parts()) {
    if (part.material.is_glass()) continue;
    const glm::vec3* const positions = part.mesh.positions.data();
    const auto is_long = [&](unsigned from, unsigned to) {
      const glm::vec3 edge = positions[to] - positions[from];
      return glm::dot(edge, edge) > least_square;
    };
    std::vector<glm::uvec3> faces;
    for (const glm::uvec3& face : part.mesh.triangles) {
      if (is_long(face.x, face.y) || is_long(face.x, face.z)) faces.push_back(face);
    }
    add_faces(part, faces, Welded(part.mesh.positions, faces), std::nullopt, draft);
  }
  draft.model.normals = smooth_normals(draft.model.mesh, crease_degrees);
  return std::move(draft.model);
}

// Merged vertices lose a texture's seams, so a thinned part takes its colours from the texture.
void Figure::add_faces(const Part& part, const std::vector<glm::uvec3>& faces, const Welded& welded,
                       const std::optional<Thinned>& thinned, Draft& draft) const {
  Model& model = draft.model;
  const Texture* const texture = thinned ? nullptr : texture_of(part);
  const bool has_textures = !imported_.textures.empty();
  constexpr unsigned unused = ~0U;
  std::vector<unsigned> places(welded.positions.size(), unused);
  for (const auto [i, kept] :
       std::views::enumerate(thinned ? thinned->triangles : welded.triangles)) {
    glm::uvec3& triangle = model.mesh.triangles.emplace_back();
    for (int corner = 0; corner < 3; ++corner) {
      const unsigned vertex = kept[corner];
      if (places[vertex] == unused) {
        places[vertex] = static_cast<unsigned>(model.mesh.positions.size());
        model.mesh.positions.push_back(welded.positions[vertex]);
        draft.known_normals.push_back(thinned ? thinned->normals[vertex] : glm::vec3(0));
      }
      triangle[corner] = places[vertex];
      const std::uint32_t source = thinned ? welded.sources[vertex] : faces[i][corner];
      if (has_colors())
        model.colors.push_back(thinned ? color_at(part, source) : part.color(source));
      if (has_textures) model.uvs.push_back(texture != nullptr ? part.uvs[source] : glm::vec2(0));
    }
    if (has_textures) model.textures.push_back(texture);
  }
}

}  // namespace cell3d
