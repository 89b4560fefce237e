#pragma once

#include <map>

#include "models/gltf/document.hpp"

namespace cell3d::gltf {

/// Gives parts the colours and textures of their primitives.
class Looks {
 public:
  Looks(const Document& document, Import& model) : document_(document), model_(model) {}

  void dress(const tinygltf::Primitive& primitive, Part& part);

 private:
  /// The place among the model's textures of one of the file's, or -1.
  int texture_of(int index);
  int decode(const tinygltf::Image& image);

  const Document& document_;
  Import& model_;
  std::map<std::pair<int, int>, int> textures_;  // by image and sampler
};

}  // namespace cell3d::gltf
