// A 3MF is a zip of XML files. Each holds objects, which are meshes or lists of other objects, and
// the root one has a build that says which of them to print, and where.
#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>

#include "cell3d/cells/color.hpp"
#include "models/formats/bytes.hpp"
#include "models/formats/formats.hpp"
#include "models/formats/xml.hpp"
#include "models/parts/faces.hpp"
#include "models/parts/side_files.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

// Twelve numbers: where the three axes go, and the origin.
glm::dmat4 transform_of(std::string_view text) {
  glm::dmat4x3 columns(1);
  if (text.empty()) return columns;
  for (double& number : std::span(glm::value_ptr(columns), 12)) {
    std::string_view word = take_word(text);
    if (word.starts_with('+')) word.remove_prefix(1);
    if (fast_float::from_chars(word.begin(), word.end(), number).ec != std::errc())
      throw damaged("a transform is not twelve numbers");
  }
  return columns;
}

void check_extensions(const XmlTag& root) {
  std::string_view prefixes = root.text("requiredextensions");
  for (std::string_view prefix; !(prefix = take_word(prefixes)).empty();) {
    const std::string_view address = root.text(prefix);
    const auto is_named = [&](const char* name) { return address.contains(name); };
    if (std::ranges::none_of(std::array{"/production/", "/material/", "/slice/", "/beamlattice/"},
                             is_named))
      throw lacking(fmt::format("the extension {}", address.empty() ? prefix : address));
  }
}

class Package {
 public:
  Package(Input input, Import& model) : zip_(std::move(input)), model_(model) {
    if (zip_.unpacked_bytes() > most_model_bytes)
      throw BadModel("it unpacks to over the limit of 1 GB");
    for (const std::string& member : zip_.members()) members_["/" + lower_case(member)] = member;
  }

  void read() {
    std::string root = "/3D/3dmodel.model";
    if (members_.contains("/_rels/.rels")) {
      read_xml(open("/_rels/.rels"), [&](const XmlTag& tag) {
        if (tag.text("Type").ends_with("/3dmodel")) root = tag.text("Target");
      });
    }
    const Document& document = document_at(root);
    model_.unit = document.unit;
    model_.up = UpAxis::z;
    if (document.build.components.empty())
      throw BadModel("its build is empty, so it has nothing to draw");
    place(document.build, glm::dmat4(1), 0);
    if (model_.instances.empty()) model_.parts.clear();
  }

 private:
  struct Component {
    std::string path;
    unsigned object;
    glm::dmat4 transform;
  };
  struct Object {
    std::vector<std::size_t> parts;
    std::vector<Component> components;
    bool is_printed = true;  // a slicer's modifiers are not
  };
  // A list of colours, or of places on a texture.
  struct Properties {
    std::vector<Faces::Corner> looks;
    int texture = -1;
  };
  struct Document {
    std::map<unsigned, Object> objects;
    std::map<unsigned, Properties> properties;
    std::map<unsigned, int> textures;
    Object build;
    std::string unit;
  };
  // Where the reading of a document has got to.
  struct Place {
    std::string path;
    Document& document;
    Object* object = nullptr;
    Properties* properties = nullptr;
    std::optional<unsigned> group, index;  // the object's own look
    Faces faces;
  };

  Input open(const std::string& path) {
    const auto found = members_.find(lower_case(path.starts_with('/') ? path : "/" + path));
    if (found == members_.end()) throw damaged(path + " is not in it");
    return zip_.open(found->second);
  }

  const Document& document_at(const std::string& path) {
    const auto [entry, is_new] = documents_.try_emplace(path);
    if (!is_new) return entry->second;
    Place place{path, entry->second};
    read_xml(open(path), [&](const XmlTag& tag) {
      if (!read_geometry(tag, place)) read_resource(tag, place);
    });
    end_object(place);
    return entry->second;
  }

  void end_object(Place& place) {
    const std::size_t first = model_.parts.size();
    if (place.faces.vertex_count() > 0) std::exchange(place.faces, {}).add_to(model_);
    for (std::size_t i = first; i < model_.parts.size() && place.object != nullptr; ++i)
      place.object->parts.push_back(i);
  }

  static bool read_geometry(const XmlTag& tag, Place& place) {
    const auto vertex = [&](const char* name) { return tag.index(name).value_or(~0U); };
    if (tag.name == "vertex" && !tag.text("z").empty()) {  // those of slices have no z
      place.faces.add_vertex({tag.number("x"), tag.number("y"), tag.number("z")});
    } else if (tag.name == "triangle") {
      read_triangle(tag, {vertex("v1"), vertex("v2"), vertex("v3")}, place);
    } else if (tag.name == "beam") {
      place.faces.plain.lines.emplace_back(vertex("v1"), vertex("v2"));
    } else {
      return false;
    }
    return true;
  }

  static void read_triangle(const XmlTag& tag, const std::array<unsigned, 3>& vertices,
                            Place& place) {
    const auto first = tag.index("p1");
    const auto group = first && tag.index("pid") ? tag.index("pid") : place.group;
    const auto found = place.document.properties.find(group.value_or(0));
    if (!group || found == place.document.properties.end()) return place.faces.add_face(vertices);

    const auto& [looks, texture] = found->second;
    std::array<Faces::Corner, 3> corners{};
    for (int i = 0; i < 3; ++i) {
      const unsigned index = tag.index(std::array{"p1", "p2", "p3"}[i])
                                 .value_or(first.value_or(place.index.value_or(0)));
      if (index >= looks.size()) return place.faces.add_face(vertices);
      corners[i] = {vertices[i], looks[index].color, looks[index].uv};
    }
    place.faces.add_face(corners, {texture});
  }

  void read_resource(const XmlTag& tag, Place& place) {
    Document& document = place.document;
    const auto id = [&](const char* name = "id") { return tag.index(name).value_or(0); };
    if (tag.name == "model") {
      check_extensions(tag);
      document.unit = tag.text("unit");
    } else if (tag.name == "object" || tag.name == "build") {
      end_object(place);
      place.object = tag.name == "build" ? &document.build : &document.objects[id()];
      place.object->is_printed = tag.text("type") != "other";
      place.group = tag.index("pid");
      place.index = tag.index("pindex");
    } else if ((tag.name == "component" || tag.name == "item") && place.object != nullptr) {
      const std::string_view path = tag.text("path").empty() ? place.path : tag.text("path");
      place.object->components.emplace_back(std::string(path), id("objectid"),
                                            transform_of(tag.text("transform")));
    } else if (tag.name == "texture2d") {
      const std::string path(tag.text("path"));
      const bool is_there = members_.contains(lower_case(path));
      document.textures[id()] = add_texture(model_, is_there ? open(path).read_all() : "", path);
    } else if (tag.name == "basematerials" || tag.name == "colorgroup" ||
               tag.name == "texture2dgroup") {
      place.properties = &document.properties[id()];
      if (document.textures.contains(id("texid")))
        place.properties->texture = document.textures[id("texid")];
    } else if (tag.name == "tex2coord" && place.properties != nullptr) {
      place.properties->looks.push_back({.uv = glm::vec2(tag.number("u"), tag.number("v"))});
    } else if ((tag.name == "base" || tag.name == "color") && place.properties != nullptr) {
      const std::string_view color = tag.text(tag.name == "base" ? "displaycolor" : "color");
      place.properties->looks.push_back({.color = parse_color(color.substr(0, 7)).value_or(white)});
    }
  }

  void place(const Object& object, const glm::dmat4& model_from_object, int depth) {
    constexpr int deepest = 100;
    if (depth > deepest) throw damaged("an object is a part of itself");
    if (++placed_ > most_instances) throw too_many_instances();
    for (const std::size_t part : object.parts)
      model_.instances.emplace_back(part, model_from_object);
    for (const auto& [path, id, transform] : object.components) {
      const auto& objects = document_at(path).objects;
      const auto found = objects.find(id);
      if (found == objects.end()) throw damaged(fmt::format("object {} is not in {}", id, path));
      if (found->second.is_printed || depth == 0)
        place(found->second, model_from_object * transform, depth + 1);
    }
  }

  Zip zip_;
  Import& model_;
  std::map<std::string, std::string> members_;  // by their paths in lower case
  std::map<std::string, Document> documents_;
  std::size_t placed_ = 0;
};

}  // namespace

void read_3mf(Input input, Import& model) { Package(std::move(input), model).read(); }

}  // namespace cell3d
