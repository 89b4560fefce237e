#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <glm/common.hpp>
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
    bool is_clockwise;  ///< On the screen.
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

  /// What the last `draw` left at a sample of its canvas. The mesh must still be there.
  [[nodiscard]] std::optional<Hit> at(int x, int y) const {
    const std::int32_t winner = winners_[y * width_ + x];
    return winner == 0 ? std::nullopt
                       : std::optional(hit(winner - 1, static_cast<float>(x) + 0.5F,
                                           static_cast<float>(y) + 0.5F));
  }

  /// Sets each of those samples to `sample_at(hit)`, which several threads may call at once.
  template <class Shader>
  void shade(Canvas& canvas, const Shader& sample_at) const {
    const bool has_fours =
        canvas.viewport().glyphs.is_fitted && canvas.width() * canvas.height() > large_canvas;
    share_rows(8, [&](int top, int bottom) {
      for (int y = top; y < bottom; y += has_fours ? 2 : 1) {
        has_fours ? shade_rows<2>(canvas, y, sample_at) : shade_rows<1>(canvas, y, sample_at);
      }
    });
  }

 private:
  static constexpr int large_canvas = 150'000;  // samples

  void rasterise(Canvas& canvas, const Camera& camera, const Mesh& mesh,
                 std::optional<double> margin);

  // Calls `job(top, bottom)` for bands of the window that begin at even rows.
  void share_rows(int parts_a_thread, const std::function<void(int, int)>& job) const;

  // On a large canvas of fitted cells, 2x2 samples of one smooth stretch share a call: only
  // outlines need them all.
  template <int side, class Shader>
  void shade_rows(Canvas& canvas, int y, const Shader& sample_at) const {
    const std::int32_t* const winners = &winners_[y * width_];
    Ink* const inks = canvas.inks(y);
    float* const lights = canvas.lights(y);
    const std::array<int, 4> offsets{0, 1, width_, width_ + 1};
    for (int x = window_.left & -side, end = window_.right; x < end; x += side) {
      int count = 0;
      for (int i = 0; i < side * side; ++i) count += winners[x + offsets[i]] != 0;
      const bool shares = count == 4 && is_smooth(canvas.depths(y) + x);
      for (int i = 0; i < (shares ? 1 : side * side) && count > 0; ++i) {
        if (winners[x + offsets[i]] == 0) continue;
        const float middle = shares ? 1 : 0.5F;
        const Sample sample =
            sample_at(hit(winners[x + offsets[i]] - 1, static_cast<float>(x + i % 2) + middle,
                          static_cast<float>(y + (i >> 1)) + middle));
        for (int k = i; k < (shares ? 4 : i + 1); ++k) {
          inks[x + offsets[k]] = ink(sample.mark, sample.color);
          lights[x + offsets[k]] = sample.light;
        }
      }
    }
  }

  [[nodiscard]] bool is_smooth(const float* depths) const {
    return std::abs(depths[0] - depths[width_ + 1]) + std::abs(depths[1] - depths[width_]) <
           smooth_step_;
  }

  // Each corner weighs the area across from it, over its w.
  [[nodiscard]] Hit hit(std::uint32_t triangle, float x, float y) const {
    const glm::uvec3 corners = mesh_->triangles[triangle];
    const glm::vec4 place(x, y, 0, 0);
    const glm::vec4 a = corners_[corners.x] - place, b = corners_[corners.y] - place,
                    c = corners_[corners.z] - place;
    glm::vec3 weights(a.w * (b.x * c.y - b.y * c.x), b.w * (c.x * a.y - c.y * a.x),
                      c.w * (a.x * b.y - a.y * b.x));
    if (std::min({a.w, b.w, c.w}) <= 0) [[unlikely]]
      weights = weights_of_clipped(corners, x, y);
    const float area = weights.x + weights.y + weights.z;
    weights = glm::max(weights * std::copysign(1.0F, area), 1e-20F);
    return {triangle, weights * (1 / (weights.x + weights.y + weights.z)), area > 0};
  }
  [[nodiscard]] glm::vec3 weights_of_clipped(const glm::uvec3& corners, double x, double y) const;

  const Mesh* mesh_ = nullptr;
  Camera camera_{{}, {}, {}};
  int width_ = 0;
  float smooth_step_ = 0;
  Camera::Bounds window_{};            // around all that was drawn
  std::vector<glm::vec4> corners_;     // the positions, projected
  std::vector<glm::ivec2> slots_;      // and their places among the samples
  std::vector<std::int32_t> winners_;  // a triangle's index plus 1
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
