#include "models/gltf/looks.hpp"

#include <glm/gtc/color_space.hpp>

#include "models/gltf/accessor.hpp"
#include "models/parts/faces.hpp"
#include "models/parts/side_files.hpp"

namespace cell3d::gltf {
namespace {

// A colour in linear light, and the texture that multiplies it.
struct Paint {
  glm::dvec4 color{1};
  int texture = -1;
  int uv_set = 0;
  tinygltf::Value uv_transform;
};

template <class Vector>
Vector vector_or(const std::vector<double>& numbers, Vector otherwise) {
  for (int i = 0; i < std::min<long>(Vector::length(), std::ssize(numbers)); ++i)
    otherwise[i] = numbers[i];
  return otherwise;
}

Paint paint_from(const std::vector<double>& color, const tinygltf::TextureInfo& texture) {
  return {vector_or(color, glm::dvec4(1)), texture.index, texture.texCoord,
          member(texture.extensions, "KHR_texture_transform")};
}

Paint paint_of(const tinygltf::Material& material) {
  const auto& older = member(material.extensions, "KHR_materials_pbrSpecularGlossiness");
  if (older.IsObject()) {
    const tinygltf::Value& texture = member(older, "diffuseTexture");
    return {vector_or(numbers_in(member(older, "diffuseFactor")), glm::dvec4(1)),
            index_in(member(texture, "index")), std::max(index_in(member(texture, "texCoord")), 0),
            member(member(texture, "extensions"), "KHR_texture_transform")};
  }
  const auto& surface = material.pbrMetallicRoughness;
  Paint base = paint_from(surface.baseColorFactor, surface.baseColorTexture);
  // Scans are often saved as black things that glow.
  const bool glows = vector_or(material.emissiveFactor, Vec3(0)) != Vec3(0);
  if (glows && Vec3(base.color) == Vec3(0))
    return paint_from(material.emissiveFactor, material.emissiveTexture);
  return base;
}

// A glTF's v runs down, and ours up.
void transform_uvs(const tinygltf::Value& transform, std::vector<glm::vec2>& uvs) {
  const Vec2 offset = vector_or(numbers_in(member(transform, "offset")), Vec2(0));
  const Vec2 scale = vector_or(numbers_in(member(transform, "scale")), Vec2(1));
  const double angle = number_or(member(transform, "rotation"), 0);
  const glm::dmat2 turn(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle));
  for (glm::vec2& uv : uvs) {
    uv = offset + turn * (scale * Vec2(uv));
    uv.y = 1 - uv.y;
  }
}

Texture::Wrap wrap_of(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Texture::Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Texture::Wrap::mirror
                                                       : Texture::Wrap::repeat;
}

void set_see_through(const tinygltf::Material& given, double alpha, Material& material) {
  const auto& transmission = member(given.extensions, "KHR_materials_transmission");
  if (number_or(member(transmission, "transmissionFactor"), 0) > 0.5 &&
      !transmission.Has("transmissionTexture"))
    material.opacity = clear_glass_opacity;
  if (given.alphaMode == "BLEND") {
    material.opacity = std::min(material.opacity, opacity_of(alpha));
    material.cutoff = material.is_glass() ? 0 : 0.5F;
  }
  if (given.alphaMode == "MASK") {
    if (alpha < given.alphaCutoff) material.opacity = 0;
    material.cutoff =
        material.is_glass() || alpha <= 0 ? 0 : static_cast<float>(given.alphaCutoff / alpha);
  }
}

}  // namespace

void Looks::dress(const tinygltf::Primitive& primitive, Part& part) {
  static const tinygltf::Material plain;
  const tinygltf::Material& material =
      primitive.material < 0 ? plain : item(document_.materials, primitive.material, "a material");
  const Paint paint = paint_of(material);
  set_see_through(material, paint.color.a, part.material);

  std::vector<glm::vec3> colors{glm::vec3(1)};
  if (primitive.attributes.contains("COLOR_0"))
    colors = values_of<glm::vec3>(document_, primitive.attributes.at("COLOR_0"));
  for (const glm::vec3& color : colors)
    part.colors.push_back(rgb_of_shares(glm::convertLinearToSRGB(color * glm::vec3(paint.color))));

  const int own_set = index_in(member(paint.uv_transform, "texCoord"));
  const auto uvs =
      primitive.attributes.find("TEXCOORD_" + std::to_string(own_set < 0 ? paint.uv_set : own_set));
  if (paint.texture < 0 || uvs == primitive.attributes.end()) return;
  part.material.texture = texture_of(paint.texture);
  part.uvs = values_of<glm::vec2>(document_, uvs->second);
  transform_uvs(paint.uv_transform, part.uvs);
}

int Looks::texture_of(int index) {
  const tinygltf::Texture& texture = item(document_.textures, index, "a texture");
  int image = texture.source;
  for (const auto& [name, extension] : texture.extensions) {
    if (image < 0) image = index_in(member(extension, "source"));
  }
  if (image < 0) return -1;
  const auto [entry, is_new] = textures_.try_emplace({image, texture.sampler});
  if (!is_new) return entry->second;
  entry->second = decode(item(document_.images, image, "an image"));
  if (entry->second >= 0 && texture.sampler >= 0) {
    const tinygltf::Sampler& sampler = item(document_.samplers, texture.sampler, "a sampler");
    model_.textures.back().wrap_u = wrap_of(sampler.wrapS);
    model_.textures.back().wrap_v = wrap_of(sampler.wrapT);
  }
  return entry->second;
}

int Looks::decode(const tinygltf::Image& image) {
  std::span bytes = image.image;
  if (image.bufferView >= 0) {
    const tinygltf::BufferView& view = item(document_.bufferViews, image.bufferView, "a view");
    bytes = bytes_of(document_, view.buffer, view.byteOffset, view.byteLength);
  }
  const std::string kind = image.mimeType.substr(image.mimeType.find('/') + 1);
  return add_texture(model_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                     image.uri.empty() ? "that it holds (" + kind + ")" : image.uri);
}

}  // namespace cell3d::gltf
