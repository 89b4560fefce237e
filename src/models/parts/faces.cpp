#include "models/parts/faces.hpp"

#include "models/parts/triangulate.hpp"

namespace cell3d {

Rgb rgb_of_shares(const glm::vec3& shares) {
  const glm::vec3 numbers = glm::mix(shares, glm::vec3(0), glm::isnan(shares));
  return rgb(glm::clamp(numbers, 0.0F, 1.0F) * 255.0F + 0.5F);
}

Rgb rgb_of_shares_or_bytes(const glm::vec3& channels) {
  constexpr float most_sum_of_shares = 3.5F;  // white, with room for rounding
  const bool are_shares = channels.r + channels.g + channels.b < most_sum_of_shares;
  return rgb_of_shares(are_shares ? channels : channels / 255.0F);
}

void Faces::add_polygon(std::span<const unsigned> vertices) {
  if (vertices.size() == 2) plain.lines.emplace_back(vertices[0], vertices[1]);
  add_triangles(plain.mesh, vertices);
}

void Faces::add_face(std::span<const Corner> corners, const Material& material) {
  Part& part = dressed_[material];
  part.material = material;
  part.mesh.origin = plain.mesh.origin;
  polygon_.clear();
  for (const Corner& corner : corners) polygon_.push_back(copy_of(corner, part));
  add_triangles(part.mesh, polygon_);
}

unsigned Faces::copy_of(const Corner& corner, Part& part) {
  if (corner.vertex >= vertex_count()) throw damaged("a face names a vertex that is not there");
  last_copies_.resize(vertex_count());
  Copy& last = last_copies_[corner.vertex];
  const bool has_uvs = part.material.texture >= 0;
  if (last.part == &part && part.colors[last.vertex] == corner.color &&
      (!has_uvs || part.uvs[last.vertex] == corner.uv))
    return last.vertex;

  last = {&part, static_cast<unsigned>(part.mesh.positions.size())};
  part.mesh.positions.push_back(plain.mesh.positions[corner.vertex]);
  part.colors.push_back(corner.color);
  if (has_uvs) part.uvs.push_back(corner.uv);
  return last.vertex;
}

std::vector<bool> Faces::used_vertices() const {
  std::vector<bool> is_used(vertex_count());
  for (std::size_t i = 0; i < last_copies_.size(); ++i)
    is_used[i] = last_copies_[i].part != nullptr;
  const auto use = [&](const auto& corners) {
    for (int i = 0; i < corners.length(); ++i) {
      if (corners[i] < is_used.size()) is_used[corners[i]] = true;
    }
  };
  std::ranges::for_each(plain.mesh.triangles, use);
  std::ranges::for_each(plain.lines, use);
  return is_used;
}

void Faces::add_to(Import& model) {
  std::erase_if(dressed_, [](const auto& entry) { return entry.second.is_cloud(); });
  if (!plain.is_cloud() || dressed_.empty()) model.parts.push_back(std::move(plain));
  for (auto& [material, part] : dressed_) model.parts.push_back(std::move(part));
}

}  // namespace cell3d
