// The nodes of a glTF's scene, and their meshes at rest.
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>
#include <ranges>

#include "models/formats/formats.hpp"
#include "models/gltf/accessor.hpp"
#include "models/gltf/looks.hpp"

namespace cell3d::gltf {
namespace {

glm::dmat4 placed_by(const Vec3& translation, const glm::dvec4& rotation, const Vec3& scale) {
  const glm::dquat turn =
      glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
  return glm::translate(glm::dmat4(1), translation) * glm::scale(glm::mat4_cast(turn), scale);
}

glm::dmat4 parent_from(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
  return placed_by(
      node.translation.size() == 3 ? glm::make_vec3(node.translation.data()) : Vec3(0),
      node.rotation.size() == 4 ? glm::make_vec4(node.rotation.data()) : glm::dvec4(0, 0, 0, 1),
      node.scale.size() == 3 ? glm::make_vec3(node.scale.data()) : Vec3(1));
}

void connect(std::span<const unsigned> indices, int mode, Part& part) {
  const std::size_t count = indices.size();
  std::vector<glm::uvec3>& triangles = part.mesh.triangles;
  if (mode == TINYGLTF_MODE_TRIANGLES) {
    triangles.reserve(count / 3);
    for (std::size_t i = 2; i < count; i += 3)
      triangles.emplace_back(indices[i - 2], indices[i - 1], indices[i]);
  } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP || mode == TINYGLTF_MODE_TRIANGLE_FAN) {
    for (std::size_t i = 2; i < count; ++i)
      triangles.emplace_back(indices[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2],
                             indices[i - 1], indices[i]);
  } else if (mode != TINYGLTF_MODE_POINTS) {
    for (std::size_t i = 1; i < count; i += mode == TINYGLTF_MODE_LINE ? 2 : 1)
      part.lines.emplace_back(indices[i - 1], indices[i]);
    if (mode == TINYGLTF_MODE_LINE_LOOP && count > 2)
      part.lines.emplace_back(indices.back(), indices[0]);
  }
}

class SceneReader {
 public:
  SceneReader(const Document& document, Import& model)
      : document_(document), model_(model), looks_(document, model) {}

  void read() {
    const std::vector<int> roots = find_roots();
    model_from_node_.resize(document_.nodes.size());
    walk(roots, [&](int node, int parent) {
      model_from_node_[node] = (parent < 0 ? glm::dmat4(1) : model_from_node_[parent]) *
                               parent_from(document_.nodes[node]);
    });
    const bool has_scene = !document_.scenes.empty();
    walk(
        has_scene ? item(document_.scenes, std::max(document_.defaultScene, 0), "a scene").nodes
                  : roots,
        [&](int node, int /*parent*/) { add_node(document_.nodes[node], model_from_node_[node]); });
    for (std::size_t i = 0; document_.nodes.empty() && i < document_.meshes.size(); ++i) {
      tinygltf::Node bare;
      bare.mesh = static_cast<int>(i);
      add_node(bare, glm::dmat4(1));
    }
    if (model_.instances.empty()) model_.parts.clear();
  }

 private:
  [[nodiscard]] std::vector<int> find_roots() const {
    std::vector<int> roots(document_.nodes.size());
    std::ranges::iota(roots, 0);
    for (const tinygltf::Node& node : document_.nodes) {
      for (const int child : node.children) item(roots, child, "a node") = -1;
    }
    std::erase(roots, -1);
    return roots;
  }

  // Parents come before their children.
  void walk(const std::vector<int>& roots, const std::function<void(int, int)>& visit) const {
    std::vector<int> visits(document_.nodes.size());
    std::vector<std::pair<int, int>> queue;
    for (const int root : roots) queue.emplace_back(root, -1);
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const auto [node, parent] = queue[i];
      if (item(visits, node, "a node")++ > 0) throw damaged("a node is in its scene twice");
      visit(node, parent);
      for (const int child : document_.nodes[node].children) queue.emplace_back(child, node);
    }
  }

  void add_node(const tinygltf::Node& node, const glm::dmat4& model_from_node) {
    if (node.mesh < 0) return;
    const tinygltf::Mesh& mesh = item(document_.meshes, node.mesh, "a mesh");
    const auto [entry, is_new] = parts_.try_emplace({node.mesh, node.skin, node.weights});
    for (const tinygltf::Primitive& primitive :
         std::span(mesh.primitives).first(is_new ? mesh.primitives.size() : 0)) {
      if (!primitive.attributes.contains("POSITION")) continue;
      entry->second.push_back(model_.parts.size());
      model_.parts.push_back(
          part_of(primitive, node.weights.empty() ? mesh.weights : node.weights, node.skin));
    }
    // A skinned mesh goes where its joints are, wherever its node is.
    for (const glm::dmat4& node_from_instance : instances_of(node)) {
      for (const std::size_t part : entry->second)
        model_.instances.emplace_back(
            part, node.skin < 0 ? model_from_node * node_from_instance : glm::dmat4(1));
      if (model_.instances.size() > most_instances) throw too_many_instances();
    }
  }

  [[nodiscard]] std::vector<glm::dmat4> instances_of(const tinygltf::Node& node) const {
    const auto& attributes =
        member(member(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    std::size_t count = 1;
    const auto attribute = [&](const char* name) {
      const int accessor = index_in(member(attributes, name));
      auto values =
          accessor < 0 ? std::vector<glm::vec4>() : values_of<glm::vec4>(document_, accessor);
      count = std::max(count, values.size());
      return values;
    };
    auto translations = attribute("TRANSLATION");
    auto rotations = attribute("ROTATION");
    auto scales = attribute("SCALE");
    if (count > most_instances) throw too_many_instances();
    translations.resize(count, glm::vec4(0));
    rotations.resize(count, {0, 0, 0, 1});
    scales.resize(count, glm::vec4(1));
    return std::views::zip_transform(placed_by, translations, rotations, scales) |
           std::ranges::to<std::vector>();
  }

  Part part_of(const tinygltf::Primitive& primitive, const std::vector<double>& weights, int skin) {
    Part part;
    std::vector<glm::vec3>& positions = part.mesh.positions;
    positions = values_of<glm::vec3>(document_, primitive.attributes.at("POSITION"));
    for (const auto [target, weight] : std::views::zip(primitive.targets, weights)) {
      if (weight == 0 || !target.contains("POSITION")) continue;
      const auto shifts = values_of<glm::vec3>(document_, target.at("POSITION"));
      for (auto [position, shift] : std::views::zip(positions, shifts))
        position += static_cast<float>(weight) * shift;
    }
    if (skin >= 0) pose(primitive, item(document_.skins, skin, "a skin"), positions);

    std::vector<unsigned> indices;
    if (primitive.indices >= 0) {
      indices = values_of<unsigned, unsigned>(document_, primitive.indices);
    } else {
      indices.assign_range(std::views::iota(0UL, positions.size()));
    }
    connect(indices, primitive.mode, part);
    drop_stray_faces(part.mesh);
    looks_.dress(primitive, part);
    return part;
  }

  // A graphics card passes over such faces, so their makers never see them.
  void drop_stray_faces(Mesh& mesh) {
    const auto is_stray = [&](const glm::uvec3& face) {
      return std::max({face.x, face.y, face.z}) >= mesh.positions.size();
    };
    if (std::ranges::all_of(mesh.triangles, is_stray)) return;
    if (std::erase_if(mesh.triangles, is_stray) > 0)
      model_.notices.emplace_back("faces that name missing vertices are left out");
  }

  void pose(const tinygltf::Primitive& primitive, const tinygltf::Skin& skin,
            std::vector<glm::vec3>& positions) const {
    std::vector<glm::mat4> model_from_mesh;  // by way of each joint
    if (skin.inverseBindMatrices >= 0)
      model_from_mesh = values_of<glm::mat4>(document_, skin.inverseBindMatrices);
    model_from_mesh.resize(skin.joints.size(), glm::mat4(1));
    for (auto [matrix, joint] : std::views::zip(model_from_mesh, skin.joints))
      matrix = item(model_from_node_, joint, "a joint") * glm::dmat4(matrix);

    std::vector<glm::vec4> sums(positions.size());
    for (int set = 0; primitive.attributes.contains("JOINTS_" + std::to_string(set)) &&
                      primitive.attributes.contains("WEIGHTS_" + std::to_string(set));
         ++set) {
      const auto accessor = [&](const char* name) {
        return primitive.attributes.at(name + std::to_string(set));
      };
      const auto all_joints = values_of<glm::uvec4, unsigned>(document_, accessor("JOINTS_"));
      const auto all_weights = values_of<glm::vec4>(document_, accessor("WEIGHTS_"));
      for (auto [sum, position, joints, weights] :
           std::views::zip(sums, positions, all_joints, all_weights)) {
        for (int i = 0; i < 4; ++i) {
          if (weights[i] > 0)
            sum +=
                weights[i] * (item(model_from_mesh, joints[i], "a joint") * glm::vec4(position, 1));
        }
      }
    }
    for (auto [position, sum] : std::views::zip(positions, sums)) {
      if (sum.w > 0) position = sum / sum.w;
    }
  }

  const Document& document_;
  Import& model_;
  Looks looks_;
  std::vector<glm::dmat4> model_from_node_;
  // By mesh, skin and weights.
  std::map<std::tuple<int, int, std::vector<double>>, std::vector<std::size_t>> parts_;
};

}  // namespace
}  // namespace cell3d::gltf

bool cell3d_read_model(cell3d::Import& model) {
  auto document = cell3d::gltf::load(model);
  if (!document) return false;
  cell3d::gltf::decompress(*document);
  cell3d::gltf::SceneReader(*document, model).read();
  return true;
}
