#include "models/import.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <stb/stb_image.h>

#include <assimp/Importer.hpp>
#include <filesystem>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <set>

#include "support/text.hpp"

namespace cell3d {
namespace {

namespace fs = std::filesystem;

constexpr int widest_texture = 1024;  // more would not show

// Only regular files, so that no model can name a pipe or a device to wait on.
bool admit(const fs::path& path, std::set<std::string>& admitted) {
  std::error_code error;
  const std::size_t size = fs::is_regular_file(path, error) ? fs::file_size(path, error) : -1;
  if (size > most_model_bytes) return false;
  allow_for_file(size);
  admitted.insert(path);
  return true;
}

class LocalFiles : public Assimp::IOSystem {
 public:
  LocalFiles(std::set<std::string>& admitted, std::string& missing)
      : admitted_(admitted), missing_(missing) {}
  bool Exists(const char* path) const override { return admit(path, admitted_); }
  Assimp::IOStream* Open(const char* path, const char* mode) override {
    if (*mode == 'r' && admit(path, admitted_)) return files_.Open(path, mode);
    if (missing_.empty() && lower_case(path).ends_with(".mtl"))
      missing_ = fs::path(path).filename();
    return nullptr;
  }
  void Close(Assimp::IOStream* file) override { files_.Close(file); }
  char getOsSeparator() const override { return files_.getOsSeparator(); }
  bool ComparePaths(const char* one, const char* other) const override {
    return files_.ComparePaths(one, other);
  }

 private:
  Assimp::DefaultIOSystem files_;  // final from assimp 6.0.3, so it cannot be the base
  std::set<std::string>& admitted_;
  std::string& missing_;
};

Rgb to_rgb(const glm::vec3& color, bool is_linear) {
  const glm::vec3 kept = glm::clamp(glm::mix(color, glm::vec3(0), glm::isnan(color)), 0.0F, 1.0F);
  return rgb((is_linear ? glm::convertLinearToSRGB(kept) : kept) * 255.0F + 0.5F);
}

Texture shrunk(const stbi_uc* pixels, int width, int height) {
  const int step = (std::max(width, height) - 1) / widest_texture + 1;
  Texture texture{(width - 1) / step + 1, (height - 1) / step + 1};
  for (int y = 0; y < height; y += step) {
    for (int x = 0; x < width; x += step) {
      const stbi_uc* pixel = pixels + 3 * (1L * y * width + x);
      texture.pixels.push_back(rgb(pixel[0], pixel[1], pixel[2]));
    }
  }
  return texture;
}

class Flattener {
 public:
  Flattener(const aiScene& scene, fs::path path, std::set<std::string>& admitted)
      : scene_(scene), path_(std::move(path)), admitted_(admitted) {
    const std::string extension = lower_case(path_.extension().string());
    is_linear_ = extension == ".gltf" || extension == ".glb";
    int up = 1;
    if (scene.mMetaData != nullptr) scene.mMetaData->Get("UpAxis", up);  // FBX
    custom_up_ = extension == ".stl" || extension == ".3mf" || up == 2 ? UpAxis::z : UpAxis::y;
  }

  Import run(std::optional<UpAxis> up) {
    add_instances(*scene_.mRootNode, glm::dmat4(1));
    Vec3 low(infinity);
    Vec3 high(-infinity);
    double radius = 0;
    for_each_position([&](const Vec3& position) {
      if (!std::isfinite(position.x + position.y + position.z))
        throw std::runtime_error("a vertex is not a finite number");
      low = glm::min(low, position);
      high = glm::max(high, position);
    });
    if (low.x > high.x) throw std::runtime_error("there is nothing in it to draw");
    const Vec3 centre = (low + high) / 2.0;
    for_each_position([&](const Vec3& position) {
      radius = std::max(radius, glm::dot(position - centre, position - centre));
    });
    result_.size = high - low;

    // Models' axes are right-handed, and ours are not.
    const Mat3 axes = up.value_or(custom_up_) == UpAxis::y ? Mat3(1, 0, 0, 0, 1, 0, 0, 0, -1)
                                                           : Mat3(1, 0, 0, 0, 0, 1, 0, 1, 0);
    glm::dmat4 to_scene(axes / (radius > 0 ? std::sqrt(radius) : 1));
    to_scene[3] = glm::dvec4(-Mat3(to_scene) * centre, 1);
    for (const auto& [mesh, transform] : instances_) add_part(*mesh, to_scene * transform);
    return std::move(result_);
  }

 private:
  static Vec3 placed(const glm::dmat4& transform, const aiVector3D& v) {
    return transform * glm::dvec4(v.x, v.y, v.z, 1);
  }

  void add_instances(const aiNode& node, glm::dmat4 transform) {
    transform *= glm::dmat4(glm::transpose(glm::make_mat4(&node.mTransformation.a1)));
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      if (index >= scene_.mNumMeshes)
        throw std::runtime_error("a node names a mesh that is not there");
      const aiMesh* mesh = scene_.mMeshes[index];
      instances_.emplace_back(mesh, transform);
      if ((count_ += std::max(mesh->mNumFaces, mesh->mNumVertices / 3)) > most_model_triangles) {
        throw std::runtime_error(fmt::format("over the limit of {} million triangles",
                                             most_model_triangles / 1'000'000));
      }
      allow_for_file(2UL * mesh->mNumVertices);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      add_instances(*child, transform);
  }

  template <class Visitor>
  void for_each_position(const Visitor& visit) const {
    for (const auto& [mesh, transform] : instances_) {
      for (const aiVector3D& vertex : std::span(mesh->mVertices, mesh->mNumVertices))
        visit(placed(transform, vertex));
    }
  }

  void add_part(const aiMesh& mesh, const glm::dmat4& transform) {
    Part& part = result_.parts.emplace_back();
    part.positions.reserve(mesh.mNumVertices);
    for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices))
      part.positions.emplace_back(placed(transform, vertex) + 0.0);
    part.triangles.reserve(mesh.mNumFaces);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      const std::span corners(face.mIndices, face.mNumIndices);
      if (std::ranges::any_of(corners,
                              [&](unsigned index) { return index >= mesh.mNumVertices; })) {
        throw std::runtime_error("a face names a vertex that is not there");
      }
      if (corners.size() == 2) part.lines.emplace_back(corners[0], corners[1]);
      if (corners.size() == 3) part.triangles.emplace_back(corners[0], corners[1], corners[2]);
    }
    const aiMaterial none;
    add_look(
        mesh,
        mesh.mMaterialIndex < scene_.mNumMaterials ? *scene_.mMaterials[mesh.mMaterialIndex] : none,
        part);
  }

  void add_look(const aiMesh& mesh, const aiMaterial& material, Part& part) {
    aiString name;
    if (mesh.HasTextureCoords(0) &&
        (material.GetTexture(aiTextureType_BASE_COLOR, 0, &name) == AI_SUCCESS ||
         material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS)) {
      const auto [place, is_new] = textures_.try_emplace(name.C_Str());
      part.texture = place->second = is_new ? load_texture(place->first) : place->second;
    }
    for (const aiVector3D& uv :
         std::span(mesh.mTextureCoords[0], part.texture < 0 ? 0 : mesh.mNumVertices)) {
      part.uvs.push_back(std::isfinite(uv.x + uv.y) ? glm::vec2(uv.x, uv.y) : glm::vec2(0));
    }
    aiColor4D base(1);
    if (material.Get(AI_MATKEY_BASE_COLOR, base) != AI_SUCCESS)
      material.Get(AI_MATKEY_COLOR_DIFFUSE, base);
    // Only glTF says that its colour multiplies a texture or the vertices' colours.
    const bool has_more = part.texture >= 0 || mesh.HasVertexColors(0);
    const glm::vec3 factor =
        has_more && !is_linear_ ? glm::vec3(1) : glm::vec3(base.r, base.g, base.b);
    for (const aiColor4D& color :
         std::span(mesh.mColors[0], mesh.HasVertexColors(0) ? mesh.mNumVertices : 0)) {
      part.colors.push_back(to_rgb(factor * glm::vec3(color.r, color.g, color.b), is_linear_));
    }
    if (part.colors.empty()) part.colors = {to_rgb(factor, is_linear_)};
  }

  int load_texture(const std::string& name) {
    int width = 0, height = 0, channels = 0;
    stbi_uc* pixels = nullptr;
    if (const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
        embedded != nullptr && embedded->mHeight == 0) {
      pixels =
          stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(embedded->pcData),
                                static_cast<int>(embedded->mWidth), &width, &height, &channels, 3);
    }
    // The path may be that of the machine that the model was made on.
    const fs::path named = replaced(name, '\\', "/");
    for (const fs::path& file :
         {path_.parent_path() / named, path_.parent_path() / named.filename()}) {
      if (pixels == nullptr && admit(file, admitted_))
        pixels = stbi_load(file.c_str(), &width, &height, &channels, 3);
    }
    if (pixels == nullptr) {
      if (result_.notices.size() < 3)
        result_.notices.push_back("cannot read the texture " + named.filename().string());
      return -1;
    }
    result_.textures.push_back(shrunk(pixels, width, height));
    stbi_image_free(pixels);
    return static_cast<int>(result_.textures.size()) - 1;
  }

  const aiScene& scene_;
  fs::path path_;
  std::set<std::string>& admitted_;
  bool is_linear_;
  UpAxis custom_up_;
  std::vector<std::pair<const aiMesh*, glm::dmat4>> instances_;
  std::size_t count_ = 0;
  std::map<std::string, int> textures_;
  Import result_;
};

}  // namespace

Import import_model(const std::string& path, std::optional<UpAxis> up) {
  // Never destroyed: its process ends here, and freeing a million faces takes longer than using
  // them.
  static Assimp::Importer* const importer = new Assimp::Importer();
  std::string missing;
  std::set<std::string> admitted;
  importer->SetIOHandler(new LocalFiles(admitted, missing));
  const aiScene* scene =
      importer->ReadFile(path, aiProcess_Triangulate | aiProcess_TransformUVCoords);
  if (scene == nullptr || scene->mRootNode == nullptr)
    throw std::runtime_error(std::string("not a model that can be read: ") +
                             importer->GetErrorString());
  Import result = Flattener(*scene, path, admitted).run(up);
  result.files.assign_range(admitted);
  if (!missing.empty()) result.notices.push_back("the materials in " + missing + " are missing");

  // One grey for everything is a format's default, not a choice, so the palette may do better.
  const Rgb first = result.parts[0].colors[0];
  const auto is_plain = [first](const Part& part) {
    return part.texture < 0 &&
           std::ranges::all_of(part.colors, [first](Rgb color) { return color == first; });
  };
  if (red(first) == green(first) && red(first) == blue(first) &&
      std::ranges::all_of(result.parts, is_plain)) {
    for (Part& part : result.parts) part.colors.clear();
  }
  return result;
}

}  // namespace cell3d
