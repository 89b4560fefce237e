#include "models/gltf/document.hpp"

#include <array>
#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "models/parts/apart.hpp"
#include "models/parts/side_files.hpp"

namespace cell3d::gltf {
namespace {

// What a GLB starts with. Its JSON comes next, and then its buffer.
struct GlbHeader {
  std::array<char, 4> magic;
  std::uint32_t version;
  std::uint32_t file_bytes;
  std::uint32_t json_bytes;
  std::array<char, 4> json_mark;
};

constexpr std::string_view inline_bytes = "data:application/octet-stream;base64,";

void check_required(const std::vector<std::string>& extensions) {
  // A texture in a format that we lack is only a notice, and lights and finishes are our own.
  constexpr std::array known{"KHR_draco_mesh_compression",
                             "EXT_meshopt_compression",
                             "KHR_mesh_quantization",
                             "EXT_mesh_gpu_instancing",
                             "KHR_texture_",
                             "EXT_texture_",
                             "MSFT_texture_",
                             "KHR_materials_",
                             "KHR_lights_",
                             "EXT_lights_",
                             "KHR_technique",
                             "KHR_animation_"};
  for (const std::string& name : extensions) {
    if (std::ranges::none_of(known, [&](const char* start) { return name.starts_with(start); }))
      throw lacking("the extension " + name);
  }
}

// tinygltf refuses three things that extensions allow: a buffer with no data, indices with no view,
// and an inline WebP. They get stand-ins here, and `decompress` never looks at those.
std::string acceptable(std::string_view text) {
  using Json = nlohmann::json;
  Json json = Json::parse(text);
  for (Json& buffer : json["buffers"]) {
    if (buffer.value(Json::json_pointer("/extensions/EXT_meshopt_compression/fallback"), false))
      buffer = {{"uri", std::string(inline_bytes) + "AA=="}, {"byteLength", 1}};
  }
  for (Json& mesh : json["meshes"]) {
    for (const Json& primitive : mesh["primitives"]) {
      const Json::json_pointer draco("/extensions/KHR_draco_mesh_compression");
      if (primitive.contains(draco) && primitive.contains("indices"))
        json["accessors"].at(primitive["indices"].get<std::size_t>()).emplace("bufferView", 0);
    }
  }
  for (Json& image : json["images"]) {
    const std::string uri = image.value("uri", "");
    if (uri.starts_with("data:"))
      image["uri"] = std::string(inline_bytes) + uri.substr(uri.find(',') + 1);
  }
  std::string result = json.dump();
  result.resize((result.size() + 3) / 4 * 4, ' ');
  return result;
}

void make_acceptable(std::string& bytes, std::optional<GlbHeader> header) try {
  const std::size_t start = header ? sizeof *header : 0;
  const auto text = std::string_view(bytes).substr(start, header ? header->json_bytes : bytes.npos);
  if (!text.contains("_compression") && !text.contains("data:image/webp")) return;
  const std::string json = acceptable(text);
  bytes.replace(start, text.size(), json);
  if (!header) return;
  header->file_bytes += json.size() - header->json_bytes;
  header->json_bytes = json.size();
  std::memcpy(bytes.data(), &*header, sizeof *header);
} catch (const nlohmann::json::exception& error) {
  throw damaged(error.what());
}

// tinygltf would also look in the current folder, which has nothing to do with the model.
tinygltf::FsCallbacks files_beside(Import& model) {
  static constexpr auto find = [](const std::string& name, void* of) {
    return find_side_file(*static_cast<Import*>(of), name);
  };
  return {
      .FileExists = [](const std::string& name, void* of) { return find(name, of).has_value(); },
      .ExpandFilePath = [](const std::string& name, void*) { return name; },
      .ReadWholeFile =
          [](std::vector<unsigned char>* to, std::string*, const std::string& name, void* of) {
            const std::string bytes = bytes_of_file(find(name, of).value_or(""));
            allow_for_file(bytes.size());
            to->assign(bytes.begin(), bytes.end());
            return true;
          },
      .user_data = &model};
}

bool keep_image_file(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                     std::string* /*warning*/, int /*width*/, int /*height*/,
                     const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

BadModel failure_of(std::string error) {
  constexpr std::string_view missing = "File not found : ";
  error.resize(std::min(error.find('\n'), error.size()));
  if (error.starts_with(missing))
    return BadModel{"its data is in " + error.substr(missing.size()) + ", which is missing"};
  return BadModel{"it is damaged or cut short: " + error};
}

}  // namespace

std::optional<Document> load(Import& model) {
  std::string bytes = bytes_of_file(model.files[0]);
  std::optional<GlbHeader> header;
  if (bytes.starts_with("glTF")) {
    if (bytes.size() < sizeof *header) throw cut_short();
    std::memcpy(&header.emplace(), bytes.data(), sizeof *header);
    if (header->version == 1) return std::nullopt;
    if (header->file_bytes > bytes.size()) throw cut_short();
  }
  make_acceptable(bytes, header);

  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(files_beside(model));
  loader.SetImageLoader(keep_image_file, nullptr);
  Document document;
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const bool is_read =
      header ? loader.LoadBinaryFromMemory(&document, &error, &warning,
                                           reinterpret_cast<unsigned char*>(bytes.data()), size)
             : loader.LoadASCIIFromString(&document, &error, &warning, bytes.data(), size, "", 0);
  // The lists of glTF 1 are objects, in which tinygltf finds nothing.
  if (!header && (is_read ? document.meshes.empty() : document.asset.version.starts_with('1')))
    return std::nullopt;
  check_required(document.extensionsRequired);
  if (!is_read) throw failure_of(error);
  return document;
}

const tinygltf::Value& member(const tinygltf::Value& object, const char* name) {
  static const tinygltf::Value null;
  return object.Has(name) ? object.Get(name) : null;
}

const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const char* name) {
  static const tinygltf::Value null;
  const auto found = extensions.find(name);
  return found != extensions.end() ? found->second : null;
}

double number_or(const tinygltf::Value& value, double otherwise) {
  return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

int index_in(const tinygltf::Value& value) { return value.IsInt() ? value.GetNumberAsInt() : -1; }

std::vector<double> numbers_in(const tinygltf::Value& array) {
  std::vector<double> numbers;
  for (std::size_t i = 0; i < array.ArrayLen(); ++i)
    numbers.push_back(number_or(array.Get(static_cast<int>(i)), 0));
  return numbers;
}

std::span<const unsigned char> bytes_of(const Document& document, int buffer, std::size_t offset,
                                        std::size_t length) {
  const std::span data = item(document.buffers, buffer, "a buffer").data;
  if (offset > data.size() || length > data.size() - offset)
    throw damaged("a view runs past its buffer");
  return data.subspan(offset, length);
}

}  // namespace cell3d::gltf
