#pragma once

#include <optional>
#include <vector>

#include "cell3d/raster/canvas.hpp"

namespace cell3d {

/// Triangles that share their corners.
struct Mesh {
  /// Positions count from here, so that floats hold a small part of a large scene.
  Vec3 origin{0};
  std::vector<glm::vec3> positions;
  std::vector<glm::uvec3> triangles;
  /// Leaves out the triangles whose corners run anticlockwise on the screen.
  bool is_one_sided = false;
};

/// Draws meshes in two passes. The first finds the nearest triangle at each sample, and the second
/// shades each sample once. Triangles are clipped at the eye, and those that share an edge leave no
/// gap. Keep one from frame to frame, for its buffers.
class MeshRaster {
 public:
  struct Hit {
    std::uint32_t triangle;
    glm::vec3 weights;  ///< Of its corners, in the model's space and so right in perspective.
  };

  /// Puts the mesh in the canvas's z-buffer, and notes where it won.
  void draw(Canvas& canvas, const Camera& camera, const Mesh& mesh) {
    rasterise(canvas, camera, mesh, std::nullopt);
  }

  /// Puts it in the z-buffer alone, to hide the lines that are drawn behind it later. A line strays
  /// from the true edge, where a triangle may be nearer, so each is set back by the depth that it
  /// gains over the line's width, and by `margin`.
  void occlude(Canvas& canvas, const Camera& camera, const Mesh& mesh, double margin) {
    rasterise(canvas, camera, mesh, margin);
  }

  /// What the last `draw` left at a sample of its canvas.
  [[nodiscard]] std::optional<Hit> at(int x, int y) const {
    const std::size_t index = static_cast<std::size_t>(y) * width_ + x;
    if (winners_[index] == 0) return std::nullopt;
    const glm::vec2 share =
        glm::vec2(weights_[index] >> 16, weights_[index] & 0xffff) * (1.0F / weight_one);
    return Hit{static_cast<std::uint32_t>(winners_[index] - 1), {1 - share.x - share.y, share}};
  }

  /// Sets each of those samples to `sample_at(hit)`.
  template <class Shader>
  void shade(Canvas& canvas, const Shader& sample_at) const {
    for (int y = window_.top; y < window_.bottom; ++y) {
      for (int x = window_.left; x < window_.right; ++x) {
        if (const auto hit = at(x, y)) canvas.set(x, y, sample_at(*hit));
      }
    }
  }

  static constexpr int weight_one = 1 << 14;

 private:
  void rasterise(Canvas& canvas, const Camera& camera, const Mesh& mesh,
                 std::optional<double> margin);

  int width_ = 0;
  Camera::Window window_{};            // around all that was drawn
  std::vector<glm::vec4> corners_;     // the positions, projected
  std::vector<std::int32_t> winners_;  // a triangle's index plus 1
  std::vector<std::int32_t> weights_;  // of its second and third corners
};

/// The value at a hit of something that each vertex has.
template <class Value>
Value blend(const Mesh& mesh, const MeshRaster::Hit& hit, const std::vector<Value>& values) {
  const glm::uvec3 corners = mesh.triangles[hit.triangle];
  const Value& first = values[corners.x];  // so that equal values give just that value
  return first + (values[corners.y] - first) * hit.weights.y +
         (values[corners.z] - first) * hit.weights.z;
}

}  // namespace cell3d
