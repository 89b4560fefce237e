#include "cell3d/scenes/model.hpp"

#include <numeric>

#include "scenes/lamps.hpp"

namespace cell3d {
namespace {

glm::vec3 face_normal(const Mesh& mesh, std::size_t triangle) {
  return unit_or_zero(area_of(mesh.positions, mesh.triangles[triangle]));
}

float wrapped(float place, Texture::Wrap wrap) {
  if (wrap == Texture::Wrap::clamp) return std::clamp(place, 0.0F, 1.0F);
  if (wrap == Texture::Wrap::mirror) return 1 - std::abs(1 - 2 * glm::fract(place / 2));
  return glm::fract(place);
}

// Close enough to the angle at a corner to weigh its face by, so that how a face is cut into
// triangles does not matter.
float corner_weight(const Mesh& mesh, std::uint32_t corner) {
  const auto position = [&](std::uint32_t k) {
    return mesh.positions[mesh.triangles[corner / 3][(corner + k) % 3]];
  };
  const float cosine =
      glm::dot(unit_or_zero(position(1) - position(0)), unit_or_zero(position(2) - position(0)));
  return std::acos(std::clamp(cosine, -1.0F, 1.0F));
}

template <class Value, class Read>
auto blend_corners(const std::vector<Value>& values, const MeshRaster::Hit& hit, const Read& read) {
  const Value* corners = &values[3UL * hit.triangle];
  return read(corners[0]) * hit.weights.x + read(corners[1]) * hit.weights.y +
         read(corners[2]) * hit.weights.z;
}

glm::vec3 color_at(const Model& model, const MeshRaster::Hit& hit) {
  glm::vec3 color =
      model.colors.empty() ? channels(white) : blend_corners(model.colors, hit, channels);
  if (const Texture* texture = model.textures.empty() ? nullptr : model.textures[hit.triangle]) {
    color *= channels(texture->at(blend_corners(model.uvs, hit, std::identity()))) * (1 / 255.0F);
  }
  return color;
}

// Only near an outline can a smooth normal rightly point away from the eye. The first test spares
// nearly all samples the second.
bool is_turned_away(const Camera& camera, const Mesh& mesh, const MeshRaster::Hit& hit,
                    const Vec3& normal) {
  constexpr double most = 0.45;
  const Vec3 turned = camera.eye_from_model() * normal;
  if (turned.z < most) return false;
  const Vec3 point = mesh.origin + Vec3(blend(mesh, hit, mesh.positions));
  const ScreenPoint seen = camera.project(point);
  return glm::dot(normal, glm::normalize(camera.ray(seen.x, seen.y).direction)) > most;
}

}  // namespace

Rgb Texture::at(const glm::vec2& uv) const {
  const glm::vec2 within(wrapped(uv.x, wrap_u), wrapped(uv.y, wrap_v));
  return pixels[step_of(1 - within.y, height) * width + step_of(within.x, width)];
}

std::vector<glm::vec3> smooth_normals(const Mesh& mesh, double crease,
                                      std::span<const glm::vec3> known) {
  constexpr std::uint32_t most_faces = 64;  // at one vertex; a larger fan is sampled
  const auto least_cosine = static_cast<float>(std::cos(glm::radians(crease)));
  const auto vertex_of = [&](std::uint32_t corner) {
    return mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
  };
  std::vector<glm::vec3> faces(mesh.triangles.size());
  for (std::size_t i = 0; i < faces.size(); ++i) faces[i] = face_normal(mesh, i);

  // The corners, sorted by vertex.
  std::vector<glm::vec3> normals(3 * faces.size());
  std::vector<std::uint32_t> starts(mesh.positions.size() + 2), corners(normals.size());
  for (std::uint32_t corner = 0; corner < normals.size(); ++corner) ++starts[vertex_of(corner) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (std::uint32_t corner = 0; corner < normals.size(); ++corner)
    corners[starts[vertex_of(corner) + 1]++] = corner;

  std::vector<std::pair<glm::vec3, float>> around;
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const std::span own(corners.begin() + starts[vertex], corners.begin() + starts[vertex + 1]);
    const bool is_known = !known.empty() && known[vertex] != glm::vec3(0);
    around.clear();
    for (std::size_t i = 0; i < own.size() && !is_known; i += own.size() / most_faces + 1) {
      around.emplace_back(faces[own[i] / 3], corner_weight(mesh, own[i]));
    }
    for (const std::uint32_t corner : own) {
      const glm::vec3& face = faces[corner / 3];
      glm::vec3 sum = is_known ? known[vertex] * std::copysign(1.0F, glm::dot(known[vertex], face))
                               : face * 1e-6F;
      for (const auto& [other, weight] : around) {
        const float cosine = glm::dot(face, other);
        if (std::abs(cosine) > least_cosine) sum += other * std::copysign(weight, cosine);
      }
      normals[corner] = unit_or_zero(sum);
    }
  }
  // A sliver left by thinning may stand across the surface, and its corners must not cancel out.
  for (std::size_t corner = 0; corner < normals.size(); ++corner) {
    if (glm::dot(normals[corner], normals[corner / 3 * 3]) < 0) normals[corner] *= -1;
  }
  return normals;
}

void draw_model(Canvas& canvas, const Camera& camera, const Model& model, const Palette& palette,
                bool is_flat, bool own_colors) {
  const Lamps lamps(camera, palette);
  is_flat |= model.normals.empty();
  own_colors &= !model.colors.empty() || !model.textures.empty();

  thread_local MeshRaster raster;
  raster.draw(canvas, camera, model.mesh);
  raster.shade(canvas, [&](const MeshRaster::Hit& hit) {
    glm::vec3 normal = is_flat ? face_normal(model.mesh, hit.triangle)
                               : unit_or_zero(blend_corners(model.normals, hit, std::identity()));
    if (!hit.is_clockwise) normal = -normal;
    if (!is_flat && is_turned_away(camera, model.mesh, hit, normal)) normal = -normal;
    return own_colors ? lamps.shine(normal, color_at(model, hit)) : lamps.shine(normal);
  });
}

}  // namespace cell3d
