#pragma once

#include "models/gltf/document.hpp"

namespace cell3d::gltf {

/// Fills `numbers` with `width` of them for each element of an accessor. Where an element has
/// fewer, the rest stay as they were. `Number` is float or unsigned.
template <class Number>
void read_numbers(const Document& document, const tinygltf::Accessor& accessor, int width,
                  Number* numbers);

/// An accessor's elements as vectors or matrices of floats, whatever they are stored as.
template <class Value, class Number = float>
std::vector<Value> values_of(const Document& document, int index, const Value& blank = Value(0)) {
  const tinygltf::Accessor& accessor = item(document.accessors, index, "an accessor");
  if (accessor.count > 3 * most_model_triangles) throw too_large();
  std::vector<Value> values(accessor.count, blank);
  read_numbers(document, accessor, sizeof(Value) / 4, reinterpret_cast<Number*>(values.data()));
  return values;
}

}  // namespace cell3d::gltf
