#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cell3d/scenes/model.hpp"

namespace cell3d {

inline constexpr std::size_t most_model_bytes = 1 << 30;
inline constexpr std::size_t most_model_triangles = 20'000'000;

enum class UpAxis { y, z };

/// What one node shows with one material, on our axes and within 1 of the origin.
struct Part {
  std::vector<glm::vec3> positions;
  std::vector<Rgb> colors;  ///< Of the vertices, or one for all; none if the file gives none.
  std::vector<glm::vec2> uvs;
  std::vector<glm::uvec3> triangles;
  std::vector<glm::uvec2> lines;
  int texture = -1;
};

struct Import {
  std::vector<Part> parts;
  std::vector<Texture> textures;
  Vec3 size{};  ///< Along the file's own axes, in its units.
  std::vector<std::string> notices;
  std::vector<std::string> files;  ///< All that were read: materials, textures and buffers too.
};

/// Reads a file through assimp. Throws std::runtime_error.
Import import_model(const std::string& path, std::optional<UpAxis> up);

/// The same in a process of its own, with limits on time and memory: assimp can crash or hang on a
/// damaged file. `check` is called while waiting, and may throw.
Import import_model_apart(const std::string& path, std::optional<UpAxis> up,
                          const std::function<void()>& check);

/// In that process, raises its limits to suit a further file of this size.
void allow_for_file(std::size_t bytes);

}  // namespace cell3d
