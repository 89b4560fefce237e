#include "models/figure.hpp"

#include <meshoptimizer.h>

#include <array>

#include "support/parallel.hpp"

namespace cell3d {
namespace {

constexpr std::size_t levels_kept = 4;
constexpr float crease_cosine = 0.76F;  // of 40 degrees
constexpr float smooth_cosine = 0.9F;   // between a vertex's normal and each of its faces'

glm::vec3 area_of(const std::vector<glm::vec3>& positions, const glm::uvec3& triangle) {
  return glm::cross(positions[triangle.y] - positions[triangle.x],
                    positions[triangle.z] - positions[triangle.x]);
}

// Each vertex's normal at full detail, or zero on a crease. A coarse level is lit by these, so that
// it looks the same.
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

// Edges between faces that lie flat together only cut up a polygon, and are left out.
std::vector<Figure::Edge> edges_of(const Model& model, const std::vector<glm::vec3>& known) {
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
  std::vector<Figure::Edge> edges;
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

// Numbers the different positions in their order of appearance, and returns how many there are.
std::size_t number_positions(std::span<const glm::vec3> positions, unsigned* numbers) {
  if (positions.empty()) return 0;
  return meshopt_generateVertexRemap(numbers, nullptr, positions.size(), positions.data(),
                                     positions.size(), sizeof(glm::vec3));
}

}  // namespace

// Most copies of a vertex lie near each other in the file. So batches that fit the cache are welded
// first, and then what is left of them.
Figure::Welded Figure::weld(const Part& part) {
  constexpr std::size_t batch = 1 << 15;
  const std::size_t count = part.positions.size();
  std::vector<unsigned> places(count);
  parallel_for(static_cast<int>((count + batch - 1) / batch), threads_for(count, 8 * batch),
               [&](int index, int /*thread*/) {
                 const std::size_t first = index * batch;
                 number_positions(
                     std::span(part.positions).subspan(first, std::min(batch, count - first)),
                     &places[first]);
               });
  Welded left;
  for (std::uint32_t i = 0, before = 0; i < count; ++i) {
    if (i % batch == 0) before = static_cast<std::uint32_t>(left.sources.size());
    places[i] += before;
    if (places[i] < left.sources.size()) continue;
    left.positions.push_back(part.positions[i]);
    left.sources.push_back(i);
  }

  Welded welded;
  std::vector<unsigned> numbers(left.sources.size());
  welded.positions.resize(number_positions(left.positions, numbers.data()));
  welded.sources.resize(welded.positions.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    welded.positions[numbers[i]] = left.positions[i];
    welded.sources[numbers[i]] = left.sources[i];
  }
  welded.triangles.reserve(part.triangles.size());
  for (const glm::uvec3& triangle : part.triangles) {
    welded.triangles.emplace_back(numbers[places[triangle.x]], numbers[places[triangle.y]],
                                  numbers[places[triangle.z]]);
  }
  return welded;
}

Figure::Figure(Import imported) : imported_(std::move(imported)) {
  // The first and last vertex along each axis, in each square of a grid across it.
  constexpr int side = 24;
  std::vector<std::array<glm::vec3, 2>> ends(3 * side * side, {glm::vec3(9), glm::vec3(-9)});
  for (const Part& part : parts()) {
    const Welded& welded = welded_.emplace_back(weld(part));
    vertex_count_ += welded.positions.size();
    triangle_count_ += welded.triangles.size();

    for (const glm::vec3& position : welded.positions) {
      const glm::ivec3 square =
          glm::clamp(glm::ivec3((position + 1.0F) * (side / 2.0F)), 0, side - 1);
      for (int axis = 0; axis < 3; ++axis) {
        auto& [first, last] =
            ends[(axis * side + square[(axis + 1) % 3]) * side + square[(axis + 2) % 3]];
        if (position[axis] < first[axis]) first = position;
        if (position[axis] > last[axis]) last = position;
      }
    }
  }
  for (const auto& [first, last] : ends) {
    if (first.x < 9) outline_.insert(outline_.end(), {first, last});
  }
}

const Figure::Level& Figure::level(std::size_t triangles, double gap, bool is_wire) {
  if (triangles >= triangle_count_) std::tie(triangles, gap) = std::pair(triangle_count_, 0);
  const std::tuple key(triangles, gap, is_wire);
  if (const auto found = levels_.find(key); found != levels_.end()) return found->second;
  if (levels_.size() >= levels_kept) levels_.clear();

  Level level;
  std::vector<glm::vec3> known;
  for (std::size_t i = 0; i < welded_.size(); ++i) {
    add_part(i, welded_[i].triangles.size() * triangles / std::max<std::size_t>(triangle_count_, 1),
             gap, level.model, known);
  }
  if (is_wire) {
    level.edges = edges_of(level.model, known);
  } else {
    level.model.normals = smooth_normals(level.model.mesh, 40, known);
  }
  return levels_[key] = std::move(level);
}

void Figure::add_part(std::size_t index, std::size_t triangles, double gap, Model& model,
                      std::vector<glm::vec3>& known) const {
  const Part& part = parts()[index];
  const Welded& welded = welded_[index];
  std::vector<glm::uvec3> kept = welded.triangles;
  bool is_reduced = gap > 0 && kept.size() > 100;
  const std::vector<glm::vec3> normals =
      is_reduced ? vertex_normals(welded.positions, welded.triangles) : std::vector<glm::vec3>();
  if (is_reduced) {
    // Merging crumples fins and threads, so a part with many creases is thinned far less.
    const bool is_machined = 8 * std::ranges::count(normals, glm::vec3(0)) > std::ssize(normals);
    if (is_machined) gap /= 4;
    const float* positions = &welded.positions[0].x;
    const float extent =
        meshopt_simplifyScale(positions, welded.positions.size(), sizeof(glm::vec3));
    kept.resize(meshopt_simplifySloppy(&kept[0].x, &welded.triangles[0].x, 3 * kept.size(),
                                       positions, welded.positions.size(), sizeof(glm::vec3),
                                       3 * triangles,
                                       std::min(static_cast<float>(gap) / extent, 0.25F), nullptr) /
                3);
    is_reduced = 3 * kept.size() < 2 * welded.triangles.size() && !kept.empty();
    if (!is_reduced) kept = welded.triangles;
  }

  // Merged vertices lose a texture's seams, so a reduced part takes its colours from the texture.
  const Texture* texture = part.texture < 0 ? nullptr : &imported_.textures[part.texture];
  constexpr unsigned unused = ~0U;
  std::vector<unsigned> places(welded.positions.size(), unused);
  for (std::size_t i = 0; i < kept.size(); ++i) {
    glm::uvec3& triangle = model.mesh.triangles.emplace_back();
    for (int corner = 0; corner < 3; ++corner) {
      const unsigned vertex = kept[i][corner];
      if (places[vertex] == unused) {
        places[vertex] = static_cast<unsigned>(model.mesh.positions.size());
        model.mesh.positions.push_back(welded.positions[vertex]);
        known.push_back(is_reduced ? normals[vertex] : glm::vec3(0));
      }
      triangle[corner] = places[vertex];
      const std::uint32_t source = is_reduced ? welded.sources[vertex] : part.triangles[i][corner];
      if (!parts()[0].colors.empty())
        model.colors.push_back(is_reduced && texture != nullptr ? texture->at(part.uvs[source])
                                                                : color_of(part, source));
      if (!imported_.textures.empty())
        model.uvs.push_back(texture != nullptr ? part.uvs[source] : glm::vec2(0));
    }
    if (!imported_.textures.empty()) model.textures.push_back(is_reduced ? nullptr : texture);
  }
}

}  // namespace cell3d
