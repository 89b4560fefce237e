// The plain model that every reader fills.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "cell3d/scenes/model.hpp"

namespace cell3d {

inline constexpr std::size_t most_model_bytes = 1 << 30;
inline constexpr std::size_t most_model_triangles = 20'000'000;
inline constexpr std::size_t most_instances = 1'000'000;

enum class UpAxis { y, z, x, minus_y, minus_z, minus_x };

/// Clear glass shows by its glints, which are not drawn, so it keeps this much of its colour.
inline constexpr float clear_glass_opacity = 0.15F;

struct Material {
  int texture = -1;
  float opacity = 1;  ///< Below 1 it is glass, which hides nothing.
  float cutoff = 0;   ///< Faces have holes where the texture's alpha, from 0 to 1, is below this.

  [[nodiscard]] bool is_glass() const { return opacity < 1; }
  auto operator<=>(const Material&) const = default;
};

/// The faces and lines of one material. With neither, it is a cloud of points.
struct Part {
  Mesh mesh;
  std::vector<glm::uvec2> lines;
  std::vector<Rgb> colors;     ///< Of the vertices, or one for all; none if the file gives none.
  std::vector<glm::vec2> uvs;  ///< Of the vertices, if it has a texture.
  Material material;

  [[nodiscard]] bool is_cloud() const { return mesh.triangles.empty() && lines.empty(); }
  /// A vertex's colour, or white.
  [[nodiscard]] Rgb color(std::size_t vertex) const {
    return colors.empty() ? white : colors[std::min(vertex, colors.size() - 1)];
  }
};

struct Instance {
  std::size_t part;
  glm::dmat4 model_from_part{1};
};

struct Import {
  std::vector<Part> parts;
  /// A part is shown once for each of its instances. With none at all, each is shown as it is.
  std::vector<Instance> instances;
  std::vector<Texture> textures;  ///< The top byte of each pixel is its alpha.
  UpAxis up = UpAxis::y;
  Vec3 size{};       ///< Along the file's own axes, in its units.
  std::string unit;  ///< Empty unless the file names one.
  std::vector<std::string> notices;
  /// All that were read: the model first, then its materials, textures and buffers.
  std::vector<std::string> files;

  [[nodiscard]] std::size_t triangle_count() const {
    std::size_t count = 0;
    for (const Part& part : parts) count += part.mesh.triangles.size();
    return count;
  }
};

/// What is wrong with a model, without its name.
struct BadModel : std::runtime_error {
  using std::runtime_error::runtime_error;
};
inline BadModel damaged(const std::string& how) { return BadModel{"it is damaged: " + how}; }
inline BadModel cut_short() { return BadModel{"it is cut short"}; }
inline BadModel lacking(const std::string& feature) {
  return BadModel{"it needs " + feature + ", which mesh-term lacks; export it without that"};
}
inline BadModel too_large() {
  return BadModel{"over the limit of " + std::to_string(most_model_triangles / 1'000'000) +
                  " million triangles"};
}
inline BadModel too_many_instances() { return BadModel{"over the limit of a million objects"}; }

/// Told the share read so far, or -1. It may throw.
using Progress = std::function<void(double)>;

/// Reads a file, and leaves its parts placed within 1 of the origin, on the file's own axes.
/// `modules` is the folder of the readers that are loaded when needed. Throws std::runtime_error.
Import import_model(const std::string& path, const std::string& modules, const Progress& progress);

/// Whether a file's name is that of a format that is read.
bool is_model_name(const std::string& path);

}  // namespace cell3d
