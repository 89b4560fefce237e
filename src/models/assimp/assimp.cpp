// FBX, Collada and the long tail of formats.
#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/IOStream.hpp>
#include <assimp/Importer.hpp>
#include <filesystem>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "models/formats/formats.hpp"
#include "models/parts/apart.hpp"
#include "models/parts/faces.hpp"
#include "models/parts/side_files.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

class LocalFiles : public Assimp::IOSystem {
 public:
  explicit LocalFiles(Import& model) : model_(model) {}
  bool Exists(const char* path) const override { return admit_file(model_, path); }
  Assimp::IOStream* Open(const char* path, const char* mode) override {
    Assimp::IOStream* file = *mode == 'r' && Exists(path) ? files_.Open(path, mode) : nullptr;
    if (file != nullptr && path != model_.files[0]) allow_for_file(file->FileSize());
    return file;
  }
  void Close(Assimp::IOStream* file) override { files_.Close(file); }
  [[nodiscard]] char getOsSeparator() const override { return files_.getOsSeparator(); }
  bool ComparePaths(const char* one, const char* other) const override {
    return files_.ComparePaths(one, other);
  }

 private:
  Assimp::DefaultIOSystem files_;  // final from assimp 6.0.3, so it cannot be the base
  Import& model_;
};

glm::dmat4 matrix_of(const aiNode& node) {
  return glm::transpose(glm::make_mat4(&node.mTransformation.a1));
}

void add_instances(const aiScene& scene, const aiNode& node, const glm::dmat4& model_from_node,
                   Import& model) {
  for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
    if (mesh >= scene.mNumMeshes) throw damaged("a node names a mesh that is not there");
    if (model.instances.size() >= most_instances) throw too_many_instances();
    model.instances.emplace_back(mesh, model_from_node);
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
    add_instances(scene, *child, model_from_node * matrix_of(*child), model);
}

// Sets what the file says of its axes and unit, and returns its root's transform on those axes.
glm::dmat4 read_axes(const aiScene& scene, std::string_view extension, Import& model) {
  glm::dmat4 root = matrix_of(*scene.mRootNode);
  int up = 1;
  if (extension == ".fbx" && scene.mMetaData != nullptr) {
    scene.mMetaData->Get("UpAxis", up);
    float centimetres = 0;
    scene.mMetaData->Get("UnitScaleFactor", centimetres);
    const std::map<float, std::string> units{
        {0.1F, "millimeter"}, {1, "centimeter"}, {2.54F, "inch"}, {30.48F, "foot"}, {100, "meter"}};
    if (units.contains(centimetres)) model.unit = units.at(centimetres);
  }
  // assimp itself turns a Collada file's z up to y, and from 5.4 an FBX file's too.
  const bool is_turned = root[2].y > 0 && root[1].z < 0 && root[1].y == 0;
  if (is_turned && (extension == ".dae" || up == 2)) {
    root = glm::dmat4(Mat3(1, 0, 0, 0, 0, 1, 0, -1, 0)) * root;
    up = 2;
  }
  if (up == 2 || extension == ".amf") model.up = UpAxis::z;
  return root;
}

class MeshReader {
 public:
  MeshReader(const aiScene& scene, Import& model) : scene_(scene), model_(model) {}

  Part part_of(const aiMesh& mesh) {
    Part part;
    for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices))
      part.mesh.positions.emplace_back(vertex.x, vertex.y, vertex.z);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      const std::span corners(face.mIndices, face.mNumIndices);
      if (corners.size() == 2) part.lines.emplace_back(corners[0], corners[1]);
      if (corners.size() == 3) part.mesh.triangles.emplace_back(corners[0], corners[1], corners[2]);
    }
    if (mesh.mMaterialIndex < scene_.mNumMaterials)
      dress(mesh, *scene_.mMaterials[mesh.mMaterialIndex], part);
    return part;
  }

 private:
  void dress(const aiMesh& mesh, const aiMaterial& material, Part& part) {
    aiString name;
    if (mesh.HasTextureCoords(0) &&
        (material.GetTexture(aiTextureType_BASE_COLOR, 0, &name) == AI_SUCCESS ||
         material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS)) {
      part.material.texture = texture_of(name.C_Str());
      for (const aiVector3D& uv : std::span(mesh.mTextureCoords[0], mesh.mNumVertices))
        part.uvs.emplace_back(uv.x, uv.y);
    }
    aiColor4D base(1);
    if (part.material.texture < 0 && material.Get(AI_MATKEY_BASE_COLOR, base) != AI_SUCCESS)
      material.Get(AI_MATKEY_COLOR_DIFFUSE, base);
    for (const aiColor4D& color : mesh.HasVertexColors(0)
                                      ? std::span(mesh.mColors[0], mesh.mNumVertices)
                                      : std::span(&base, 1))
      part.colors.push_back(rgb_of_shares({color.r, color.g, color.b}));
  }

  int texture_of(const std::string& name) {
    const auto [entry, is_new] = textures_.try_emplace(name);
    if (!is_new) return entry->second;
    const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
    // One with no height is a whole file, of as many bytes as its width.
    entry->second =
        embedded != nullptr && embedded->mHeight == 0
            ? add_texture(model_, {reinterpret_cast<char*>(embedded->pcData), embedded->mWidth},
                          name)
            : add_texture_file(model_, name);
    return entry->second;
  }

  const aiScene& scene_;
  Import& model_;
  std::map<std::string, int> textures_;
};

BadModel failure_of(const Assimp::Importer& importer, const std::string& extension) {
  const std::string cause = importer.GetErrorString();
  if (extension == ".blend")
    return BadModel{"few .blend files can be read; export it from Blender as glTF"};
  if (cause.contains("bad_alloc")) throw std::bad_alloc();
  if (!importer.IsExtensionSupported(extension))
    return BadModel{"this is not a format that is read; export it as STL, PLY, OBJ, glTF or 3MF"};
  return BadModel{"it is damaged, or of a version that is not read: " + cause};
}

}  // namespace
}  // namespace cell3d

bool cell3d_read_model(cell3d::Import& model) {
  using namespace cell3d;
  // Never destroyed: its process ends here, and freeing a million faces takes longer than using
  // them.
  static auto* const importer = new Assimp::Importer();
  const std::string path = model.files[0];
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  importer->SetIOHandler(new LocalFiles(model));
  const aiScene* scene =
      importer->ReadFile(path, aiProcess_Triangulate | aiProcess_TransformUVCoords);
  if (scene == nullptr || scene->mRootNode == nullptr) throw failure_of(*importer, extension);

  add_instances(*scene, *scene->mRootNode, read_axes(*scene, extension, model), model);
  MeshReader reader(*scene, model);
  for (const aiMesh* mesh :
       std::span(scene->mMeshes, model.instances.empty() ? 0 : scene->mNumMeshes))
    model.parts.push_back(reader.part_of(*mesh));
  return true;
}
