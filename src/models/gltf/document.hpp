// A glTF file as tinygltf gives it, with its compressed data unpacked.
#pragma once

#include <tiny_gltf.h>

#include <span>

#include "models/import.hpp"

namespace cell3d::gltf {

using Document = tinygltf::Model;

/// None for glTF 1, which is another format. Images are left as the bytes of their files.
std::optional<Document> load(Import& model);

/// Replaces what Draco or meshoptimizer has compressed by plain buffers.
void decompress(Document& document);

/// tinygltf checks few of a file's indices.
template <class List>
auto& item(List& list, long index, const char* what) {
  if (index < 0 || index >= std::ssize(list))
    throw damaged(std::string("it names ") + what + " that is not there");
  return list[index];
}

/// A member of some JSON, or null.
const tinygltf::Value& member(const tinygltf::Value& object, const char* name);
const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const char* name);
double number_or(const tinygltf::Value& value, double otherwise);
/// -1 for anything else.
int index_in(const tinygltf::Value& value);
std::vector<double> numbers_in(const tinygltf::Value& array);

/// The bytes of a buffer from `offset` on, or BadModel if it has too few.
std::span<const unsigned char> bytes_of(const Document& document, int buffer, std::size_t offset,
                                        std::size_t length);

}  // namespace cell3d::gltf
