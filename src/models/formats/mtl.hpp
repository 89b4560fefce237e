#pragma once

#include <map>

#include "models/import.hpp"

namespace cell3d {

/// The materials of an OBJ, from its `.mtl` files.
class MaterialLibrary {
 public:
  struct Look {
    std::optional<Rgb> color;
    Material material;
    glm::vec2 uv_scale{1};
    glm::vec2 uv_offset{0};
  };

  explicit MaterialLibrary(Import& model) : model_(model) {}

  /// Takes what follows `mtllib`. A file that is not there gives a notice.
  void read(std::string_view names);
  /// Null for a name that no file has. A texture is read when it is first used.
  const Look* use(std::string_view name);

 private:
  struct Entry {
    Look look;
    std::string texture_file;
  };
  bool read_file(const std::string& name);

  Import& model_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::map<std::string, int> textures_;
  std::map<std::string, bool> is_found_;  // for each name of a file
};

}  // namespace cell3d
