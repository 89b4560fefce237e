#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <cstring>

#include "models/gltf/document.hpp"

namespace cell3d::gltf {
namespace {

tinygltf::BufferView view_of_new_buffer(Document& document, std::vector<unsigned char> bytes) {
  tinygltf::BufferView view;
  view.buffer = static_cast<int>(document.buffers.size());
  view.byteLength = bytes.size();
  document.buffers.emplace_back().data = std::move(bytes);
  return view;
}

std::vector<unsigned char> unpack_meshopt(const Document& document,
                                          const tinygltf::Value& packing) {
  const auto size_of = [&](const char* name) {
    return static_cast<std::size_t>(std::max(index_in(member(packing, name)), 0));
  };
  const std::string& mode = member(packing, "mode").Get<std::string>();
  const std::string& filter = member(packing, "filter").Get<std::string>();
  const std::size_t count = size_of("count");
  const std::size_t stride = size_of("byteStride");
  const auto packed = bytes_of(document, index_in(member(packing, "buffer")), size_of("byteOffset"),
                               size_of("byteLength"));
  using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  const Decoder decode = mode == "TRIANGLES" ? Decoder(meshopt_decodeIndexBuffer)
                         : mode == "INDICES" ? Decoder(meshopt_decodeIndexSequence)
                                             : Decoder(meshopt_decodeVertexBuffer);
  std::vector<unsigned char> bytes(count * stride);
  if (decode(bytes.data(), count, stride, packed.data(), packed.size()) != 0)
    throw damaged("its meshopt data cannot be unpacked");
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

// Returns the index of a new accessor that is like `shape`, and holds `bytes`.
int add_accessor(Document& document, tinygltf::Accessor shape, std::vector<unsigned char> bytes) {
  shape.bufferView = static_cast<int>(document.bufferViews.size());
  shape.byteOffset = 0;
  document.bufferViews.push_back(view_of_new_buffer(document, std::move(bytes)));
  document.accessors.push_back(std::move(shape));
  return static_cast<int>(document.accessors.size()) - 1;
}

int add_attribute(Document& document, tinygltf::Accessor shape, const draco::Mesh& mesh, int id) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
  if (attribute == nullptr) throw damaged("its Draco data lacks an attribute");
  // Both list their whole types in one order.
  shape.componentType =
      attribute->data_type() == draco::DT_FLOAT32
          ? TINYGLTF_COMPONENT_TYPE_FLOAT
          : TINYGLTF_COMPONENT_TYPE_BYTE + attribute->data_type() - draco::DT_INT8;
  shape.count = mesh.num_points();
  const std::size_t stride = attribute->byte_stride();
  std::vector<unsigned char> bytes(shape.count * stride);
  for (std::uint32_t i = 0; i < shape.count; ++i)
    attribute->GetMappedValue(draco::PointIndex(i), &bytes[i * stride]);
  const int index = add_accessor(document, std::move(shape), std::move(bytes));
  document.bufferViews.back().byteStride = stride;
  return index;
}

int add_indices(Document& document, const draco::Mesh& mesh) {
  tinygltf::Accessor shape;
  shape.type = TINYGLTF_TYPE_SCALAR;
  shape.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
  shape.count = 3UL * mesh.num_faces();
  std::vector<unsigned char> bytes(shape.count * sizeof(std::uint32_t));
  for (std::uint32_t i = 0; i < shape.count; ++i) {
    const std::uint32_t index = mesh.face(draco::FaceIndex(i / 3))[i % 3].value();
    std::memcpy(&bytes[i * sizeof index], &index, sizeof index);
  }
  return add_accessor(document, shape, std::move(bytes));
}

void unpack_draco(Document& document, tinygltf::Primitive& primitive,
                  const tinygltf::Value& packing) {
  const auto& view = item(document.bufferViews, index_in(member(packing, "bufferView")), "a view");
  const auto packed = bytes_of(document, view.buffer, view.byteOffset, view.byteLength);
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) throw damaged("its Draco data cannot be unpacked");

  const draco::Mesh& mesh = *decoded.value();
  for (auto& [name, accessor] : primitive.attributes) {
    const int id = index_in(member(member(packing, "attributes"), name.c_str()));
    if (id >= 0)
      accessor =
          add_attribute(document, item(document.accessors, accessor, "an accessor"), mesh, id);
  }
  primitive.indices = add_indices(document, mesh);
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

}  // namespace

void decompress(Document& document) {
  for (tinygltf::BufferView& view : document.bufferViews) {
    const tinygltf::Value& packing = member(view.extensions, "EXT_meshopt_compression");
    if (!packing.IsObject()) continue;
    const std::size_t stride = view.byteStride;
    view = view_of_new_buffer(document, unpack_meshopt(document, packing));
    view.byteStride = stride;
  }
  for (tinygltf::Mesh& mesh : document.meshes) {
    for (tinygltf::Primitive& primitive : mesh.primitives) {
      const tinygltf::Value& packing = member(primitive.extensions, "KHR_draco_mesh_compression");
      if (packing.IsObject()) unpack_draco(document, primitive, packing);
    }
  }
}

}  // namespace cell3d::gltf
