#include "models/gltf/accessor.hpp"

#include <cstring>

namespace cell3d::gltf {
namespace {

// Where some elements lie, and how they are stored.
struct Run {
  int view;
  std::size_t offset;
  std::size_t count;
  int component_type;
  int components;
  bool is_normalized = false;
};

template <class Stored, class Number>
void convert(const Document& document, const Run& run, int width, Number* numbers) {
  const tinygltf::BufferView& view = item(document.bufferViews, run.view, "a view");
  const auto bytes = bytes_of(document, view.buffer, view.byteOffset, view.byteLength);
  const std::size_t size = run.components * sizeof(Stored);
  const std::size_t stride = view.byteStride > 0 ? view.byteStride : size;
  if (run.offset > bytes.size() || (run.count - 1) * stride + size > bytes.size() - run.offset)
    throw damaged("an accessor runs past its view");
  if (std::is_same_v<Stored, Number> && stride == width * sizeof(Number) && stride == size) {
    std::memcpy(numbers, &bytes[run.offset], run.count * size);
    return;
  }
  const bool scales = run.is_normalized && std::is_integral_v<Stored>;
  for (std::size_t i = 0; i < run.count; ++i) {
    for (int k = 0; k < std::min(width, run.components); ++k) {
      Stored stored{};
      std::memcpy(&stored, &bytes[run.offset + i * stride + k * sizeof stored], sizeof stored);
      const double share = 1.0 * stored / std::numeric_limits<Stored>::max();
      numbers[i * width + k] = static_cast<Number>(scales ? std::max(share, -1.0) : stored);
    }
  }
}

template <class Number>
void read_run(const Document& document, const Run& run, int width, Number* numbers) {
  if (run.count == 0) return;
  switch (run.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return convert<std::int8_t>(document, run, width, numbers);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return convert<std::uint8_t>(document, run, width, numbers);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return convert<std::int16_t>(document, run, width, numbers);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return convert<std::uint16_t>(document, run, width, numbers);
    case TINYGLTF_COMPONENT_TYPE_INT:
      return convert<std::int32_t>(document, run, width, numbers);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return convert<std::uint32_t>(document, run, width, numbers);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return convert<float>(document, run, width, numbers);
    default:
      throw damaged("an accessor has a type that glTF does not");
  }
}

}  // namespace

template <class Number>
void read_numbers(const Document& document, const tinygltf::Accessor& accessor, int width,
                  Number* numbers) {
  Run run{accessor.bufferView,
          accessor.byteOffset,
          accessor.count,
          accessor.componentType,
          tinygltf::GetNumComponentsInType(accessor.type),
          accessor.normalized};
  if (run.view >= 0) read_run(document, run, width, numbers);
  if (!accessor.sparse.isSparse) return;

  // A sparse accessor lists the elements that differ from those.
  const auto& [count, is_sparse, places, values] = accessor.sparse;
  if (count < 0 || std::cmp_greater(count, accessor.count))
    throw damaged("a sparse accessor runs past its end");
  run.view = values.bufferView;
  run.offset = values.byteOffset;
  run.count = count;
  std::vector<Number> changed(run.count * width);
  read_run(document, run, width, changed.data());
  std::vector<unsigned> indices(run.count);
  read_run(document,
           {places.bufferView, static_cast<std::size_t>(places.byteOffset), run.count,
            places.componentType, 1},
           1, indices.data());
  for (std::size_t i = 0; i < run.count; ++i) {
    if (indices[i] >= accessor.count) throw damaged("a sparse accessor runs past its end");
    std::copy_n(&changed[i * width], std::min(width, run.components), numbers + indices[i] * width);
  }
}

template void read_numbers(const Document&, const tinygltf::Accessor&, int, float*);
template void read_numbers(const Document&, const tinygltf::Accessor&, int, unsigned*);

}  // namespace cell3d::gltf
