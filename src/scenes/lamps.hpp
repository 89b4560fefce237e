#pragma once

#include "cell3d/cells/palette.hpp"
#include "cell3d/raster/mesh.hpp"

namespace cell3d {

/// Not of unit length: twice the triangle's area long.
inline glm::vec3 area_of(const std::vector<glm::vec3>& positions, const glm::uvec3& triangle) {
  return glm::cross(positions[triangle.y] - positions[triangle.x],
                    positions[triangle.z] - positions[triangle.x]);
}

inline glm::vec3 unit_or_zero(const glm::vec3& v) {
  const float length = glm::length(v);
  return length > 0 ? v / length : v;
}

/// What lights a model: a key lamp over the viewer's left shoulder, and a weak one from the right
/// that keeps the far side round.
class Lamps {
 public:
  Lamps(const Camera& camera, const Palette& palette)
      : palette_(palette),
        key_(glm::normalize(Vec3(-0.5, 0.75, -0.62)) * camera.eye_from_model()),
        fill_(glm::normalize(Vec3(0.75, -0.1, -0.6)) * camera.eye_from_model()),
        brightest_(palette.on_dark() ? 1 : 0.86F) {}  // white would be lost on white

  /// A surface in the palette's colours. `normal` is a unit vector on the viewer's side.
  [[nodiscard]] Sample shine(const glm::vec3& normal) const {
    const float light = light_on(normal);
    return {palette_.lit(palette_.at(light), 0.5F + 0.5F * light, true), light, Mark::surface};
  }

  /// A surface with its own channels, from 0 to 255.
  [[nodiscard]] Sample shine(const glm::vec3& normal, const glm::vec3& color) const {
    const float light = light_on(normal);
    const Rgb lifted = rgb(color * (1.4F - color * (0.52F / 255)) + 30.0F);  // black shows no shape
    return {palette_.lit(lifted, brightest_ * (0.28F + 0.72F * light)), light, Mark::surface};
  }

 private:
  [[nodiscard]] float light_on(const glm::vec3& normal) const {
    return std::min(0.82F * std::max(glm::dot(normal, key_) + 0.1F, 0.0F) +
                        0.2F * std::max(glm::dot(normal, fill_), 0.0F),
                    1.0F);
  }

  const Palette& palette_;
  glm::vec3 key_;
  glm::vec3 fill_;
  float brightest_;
};

}  // namespace cell3d
