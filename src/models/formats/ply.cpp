#include <ranges>

#include "models/formats/formats.hpp"
#include "models/formats/ply_header.hpp"
#include "models/parts/faces.hpp"
#include "models/parts/side_files.hpp"

namespace cell3d {
namespace ply {
namespace {

// What a property stands for. Those from `corners` on are lists.
enum Role { x, y, z, r, g, b, u, v, texture_number, from, to, unused, corners, corner_uvs };

Role role_of(const Property& property) {
  static const std::map<std::string_view, Role> roles{{"x", x},
                                                      {"y", y},
                                                      {"z", z},
                                                      {"red", r},
                                                      {"green", g},
                                                      {"blue", b},
                                                      {"r", r},
                                                      {"g", g},
                                                      {"b", b},
                                                      {"diffuse_red", r},
                                                      {"diffuse_green", g},
                                                      {"diffuse_blue", b},
                                                      {"f_dc_0", r},
                                                      {"f_dc_1", g},
                                                      {"f_dc_2", b},
                                                      {"s", u},
                                                      {"t", v},
                                                      {"u", u},
                                                      {"v", v},
                                                      {"texture_u", u},
                                                      {"texture_v", v},
                                                      {"texnumber", texture_number},
                                                      {"vertex1", from},
                                                      {"vertex2", to},
                                                      {"vertex_indices", corners},
                                                      {"vertex_index", corners},
                                                      {"texcoord", corner_uvs}};
  const auto found = roles.find(property.name);
  const bool fits = found != roles.end() && (found->second > unused) == !!property.count_type;
  return fits ? found->second : unused;
}

// Anything that cannot be an index becomes one that no vertex has.
unsigned index_of(double value) {
  return value >= 0 && value < 4e9 ? static_cast<unsigned>(value) : ~0U;
}

// Reads the records of one element, one after another.
class Record {
 public:
  Record(ByteReader& reader, std::optional<std::endian> order, const Element& element)
      : reader_(reader), order_(order) {
    for (const Property& property : element.properties) {
      fields_.push_back({role_of(property), property.type, property.count_type});
      if (fields_.back().role == r) red_ = &property;
    }
    may_lack_lists_ = !order && has(x);
  }

  [[nodiscard]] bool has(Role role) const {
    return std::ranges::contains(fields_, role, &Field::role);
  }

  void read() {
    for (const auto& [role, type, count_type] : fields_) {
      if (!count_type) {
        values[role] = next(type);
        continue;
      }
      if (may_lack_lists_ && reader_.is_at_line_end()) continue;
      if (role == corners) vertices.clear();
      if (role == corner_uvs) uvs.clear();
      for (unsigned count = index_of(next(*count_type)); count > 0; --count) {
        const double value = next(type);
        if (role == corners) vertices.push_back(index_of(value));
        if (role == corner_uvs) uvs.push_back(static_cast<float>(value));
      }
    }
  }

  /// The record must have one.
  [[nodiscard]] Rgb color() const {
    // A Gaussian splat's colour is the first of its spherical harmonics.
    constexpr float first_harmonic = 0.28209479F;
    const glm::vec3 given(values[r], values[g], values[b]);
    if (red_->name == "f_dc_0") return rgb_of_shares(0.5F + first_harmonic * given);
    if (red_->type == Type::uint16) return rgb_of_shares(given / 65535.0F);
    return red_->type >= Type::float32 ? rgb_of_shares_or_bytes(given)
                                       : rgb_of_shares(given / 255.0F);
  }

  std::array<double, unused + 1> values{};
  std::vector<unsigned> vertices;
  std::vector<float> uvs;

 private:
  struct Field {
    Role role;
    Type type;
    std::optional<Type> count_type;
  };

  template <class Value>
  [[gnu::always_inline]] double binary() {
    return load<Value>(reader_.take(sizeof(Value)), *order_);
  }

  [[gnu::always_inline]] double next(Type type) {
    if (!order_) return reader_.number();
    switch (type) {
      case Type::int8:
        return binary<std::int8_t>();
      case Type::uint8:
        return binary<std::uint8_t>();
      case Type::int16:
        return binary<std::int16_t>();
      case Type::uint16:
        return binary<std::uint16_t>();
      case Type::int32:
        return binary<std::int32_t>();
      case Type::uint32:
        return binary<std::uint32_t>();
      case Type::float32:
        return binary<float>();
      case Type::float64:
        return binary<double>();
    }
    std::unreachable();
  }

  ByteReader& reader_;
  std::optional<std::endian> order_;
  std::vector<Field> fields_;
  const Property* red_ = nullptr;
  bool may_lack_lists_ = false;  // some writers declare one for each vertex, and never give it
};

void read_vertices(Record& record, std::size_t count, Faces& faces) {
  if (!record.has(x) || !record.has(y)) throw damaged("its vertices have no x and y");
  const bool has_colors = record.has(r);
  const bool has_uvs = record.has(u) && faces.plain.material.texture >= 0;
  for (std::size_t i = 0; i < count; ++i) {
    record.read();
    faces.add_vertex({record.values[x], record.values[y], record.values[z]});
    if (has_colors) faces.plain.colors.push_back(record.color());
    if (has_uvs) faces.plain.uvs.emplace_back(record.values[u], record.values[v]);
  }
}

void read_faces(Record& record, std::size_t count, const std::vector<int>& textures, Faces& faces) {
  const bool has_colors = record.has(r);
  std::vector<Faces::Corner> polygon;
  for (std::size_t i = 0; i < count; ++i) {
    record.read();
    const unsigned file = index_of(record.values[texture_number]);
    const bool has_uvs = record.uvs.size() == 2 * record.vertices.size() && file < textures.size();
    const int texture = has_uvs ? textures[file] : -1;
    if (texture < 0 && !has_colors) {
      faces.add_face(record.vertices);
      continue;
    }
    polygon.clear();
    for (const auto [k, vertex] : std::views::enumerate(record.vertices)) {
      polygon.push_back(
          texture < 0 ? Faces::Corner{vertex, record.color()}
                      : Faces::Corner{vertex, white, {record.uvs[2 * k], record.uvs[2 * k + 1]}});
    }
    faces.add_face(polygon, {texture});
  }
}

// Each three vertices in a row are a triangle, and -1 starts a new strip.
void read_strips(Record& record, std::size_t count, Faces& faces) {
  for (std::size_t i = 0; i < count; ++i) {
    record.read();
    for (const auto [a, b, c] : std::views::adjacent<3>(record.vertices)) {
      const bool has_area = a != b && b != c && a != c;
      if (has_area && std::max({a, b, c}) != index_of(-1)) faces.add_face(std::array{a, b, c});
    }
  }
}

void read_others(Record& record, std::size_t count, Faces& faces) {
  const bool are_edges = record.has(from) && record.has(to) && faces.plain.mesh.triangles.empty();
  for (std::size_t i = 0; i < count; ++i) {
    record.read();
    if (are_edges)
      faces.plain.lines.emplace_back(index_of(record.values[from]), index_of(record.values[to]));
  }
}

}  // namespace
}  // namespace ply

void read_ply(Input& input, std::size_t bytes, Import& model) {
  ByteReader reader(input);
  const ply::Header header = ply::read_header(reader);
  std::vector<int> textures;
  for (const std::string& name : header.texture_files)
    textures.push_back(add_texture_file(model, name));

  Faces faces;
  if (!textures.empty()) faces.plain.material.texture = textures[0];
  for (const ply::Element& element : header.elements) {
    if (element.properties.empty() || element.count == 0) continue;
    if (element.count > bytes / element.properties.size()) throw cut_short();
    ply::Record record(reader, header.order, element);
    if (element.name == "vertex") {
      if (element.count > 3 * most_model_triangles) throw too_large();
      faces.plain.mesh.positions.reserve(element.count);
      read_vertices(record, element.count, faces);
    } else if (element.name == "face") {
      if (element.count > most_model_triangles) throw too_large();
      faces.plain.mesh.triangles.reserve(element.count);
      read_faces(record, element.count, textures, faces);
    } else if (element.name == "tristrips") {
      read_strips(record, element.count, faces);
    } else {
      read_others(record, element.count, faces);
    }
  }
  faces.add_to(model);
}

}  // namespace cell3d
