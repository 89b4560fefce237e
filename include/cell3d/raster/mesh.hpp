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
    // Only outlines need every sample of a large canvas, and the ground under lines needs fewest.
    const Viewport& viewport = canvas.viewport();
    const bool shares =
        viewport.glyphs.is_fitted && canvas.width() * canvas.height() > large_canvas;
    share_rows(8, [&](int top, int bottom) {
      if (!shares) return shade_rows<1>(canvas, top, bottom, sample_at);
      viewport.is_line_art ? shade_rows<4>(canvas, top, bottom, sample_at)
                           : shade_rows<2>(canvas, top, bottom, sample_at);
    });
  }

 private:
  static constexpr int large_canvas = 150'000;  // samples

  void rasterise(Canvas& canvas, const Camera& camera, const Mesh& mesh,
                 std::optional<double> margin);

  // Calls `job(top, bottom)` for bands of the window that begin at multiples of 4 rows.
  void share_rows(int parts_a_thread, const std::function<void(int, int)>& job) const;

  // With the shader inlined, its sample stays in registers. That saves a fifth of a frame.
  template <int side, class Shader>
  [[gnu::flatten]] void shade_rows(Canvas& canvas, int top, int bottom,
                                   const Shader& sample_at) const {
    for (int y = top; y < bottom; y += side) {
      for (int x = window_.left & -side; x < window_.right; x += side)
        shade_square<side>(canvas, x, y, sample_at);
    }
  }

  // A square of one smooth stretch takes one call. Any other is cut in four.
  template <int side, class Shader>
  [[gnu::always_inline]] void shade_square(Canvas& canvas, int x, int y,
                                           const Shader& sample_at) const {
    const int width = width_;
    const std::int32_t* const winners = &winners_[y * width + x];
    int count = 0;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) count += winners[row * width + column] != 0;
    }
    if (count == 0) return;
    if constexpr (side > 1) {
      if (count < side * side || !is_smooth(canvas.depths(y) + x, side - 1)) {
        constexpr int half = side / 2;
#pragma GCC unroll 1
        for (int i = 0; i < 4; ++i)
          shade_square<half>(canvas, x + i % 2 * half, y + i / 2 * half, sample_at);
        return;
      }
    }
    constexpr float middle = side / 2.0F;
    const Sample sample =
        sample_at(hit(winners[(side - 1) / 2 * (width + 1)] - 1, static_cast<float>(x) + middle,
                      static_cast<float>(y) + middle));
    Ink* const inks = canvas.inks(y) + x;
    float* const lights = canvas.lights(y) + x;
    for (int row = 0; row < side; ++row) {
      std::fill_n(inks + row * width, side, ink(sample.mark, sample.color));
      std::fill_n(lights + row * width, side, sample.light);
    }
  }

  [[nodiscard]] bool is_smooth(const float* depths, int reach) const {
    const float* const below = depths + reach * width_;
    return std::abs(depths[0] - below[reach]) + std::abs(depths[reach] - below[0]) <
           smooth_step_ * static_cast<float>(reach);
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
