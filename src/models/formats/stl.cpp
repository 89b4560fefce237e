#include <fmt/format.h>

#include "models/formats/bytes.hpp"
#include "models/formats/formats.hpp"
#include "models/parts/faces.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

constexpr std::size_t stl_title_bytes = 80;
constexpr std::size_t stl_header_bytes = stl_title_bytes + 4;
// A normal, three corners and a colour.
constexpr std::size_t facet_bytes = 4 * sizeof(glm::vec3) + 2;

// An STL repeats a vertex for each of its faces, and most of those lie near each other in the file.
// So a small table of recent vertices finds nearly all the repeats, and stays in the cache.
class RecentVertices {
 public:
  explicit RecentVertices(std::vector<glm::vec3>& positions) : positions_(positions) {}

  unsigned number_of(const glm::vec3& position) {
    const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(position);
    const std::uint32_t hash = bits[0] * 0x9e3779b1 + bits[1] * 0x85ebca6b + bits[2] * 0xc2b2ae35;
    Entry& entry = entries_[hash >> (32 - table_bits)];
    if (entry.bits != bits || entry.number == none) {
      entry = {bits, static_cast<unsigned>(positions_.size())};
      positions_.push_back(position);
    }
    return entry.number;
  }

 private:
  static constexpr int table_bits = 14;
  static constexpr unsigned none = ~0U;
  struct Entry {
    std::array<std::uint32_t, 3> bits{};
    unsigned number = none;
  };
  std::vector<glm::vec3>& positions_;
  std::vector<Entry> entries_ = std::vector<Entry>(1 << table_bits);
};

// Five bits a channel. VisCAM sets the top bit of a facet that has a colour. Materialise clears it,
// turns the channels round, and gives the colour of the other facets in the title.
std::optional<Rgb> facet_color(std::uint16_t bits, std::optional<Rgb> materialise_color) {
  const bool is_marked = (bits & 0x8000) != 0;
  if (is_marked == materialise_color.has_value()) return materialise_color;
  const glm::vec3 shares = glm::vec3(bits >> 10 & 31, bits >> 5 & 31, bits & 31) / 31.0F;
  return rgb_of_shares(materialise_color ? glm::vec3(shares.b, shares.g, shares.r) : shares);
}

std::optional<Rgb> color_in_title(std::string_view title) {
  constexpr std::string_view key = "COLOR=";
  const std::size_t at = title.find(key);
  if (at == title.npos || at + key.size() + 3 > title.size()) return std::nullopt;
  const auto channel = [&](int i) {
    return static_cast<unsigned char>(title[at + key.size() + i]);
  };
  return rgb(channel(0), channel(1), channel(2));
}

void read_binary_stl(ByteReader& reader, std::size_t bytes, Faces& faces) {
  const auto materialise_color = color_in_title({reader.take(stl_title_bytes), stl_title_bytes});
  std::size_t count = load<std::uint32_t>(reader.take(4));
  const std::size_t room = (bytes - stl_header_bytes) / facet_bytes;
  if (count == 0 && (bytes - stl_header_bytes) % facet_bytes == 0)
    count = room;  // a writer that streams cannot go back to fill it in
  if (count > room)
    throw BadModel(fmt::format("it is cut short, after {} of {} triangles", room, count));
  if (count > most_model_triangles) throw too_large();

  Mesh& mesh = faces.plain.mesh;
  mesh.triangles.reserve(count);
  mesh.positions.reserve(count);
  RecentVertices recent(mesh.positions);
  for (std::size_t i = 0; i < count; ++i) {
    const char* const facet = reader.take(facet_bytes);
    const auto vertex = [&](int corner) {
      const char* const x = facet + corner * sizeof(glm::vec3);
      return recent.number_of({load<float>(x), load<float>(x + 4), load<float>(x + 8)});
    };
    const std::array vertices{vertex(1), vertex(2), vertex(3)};
    const auto color = facet_color(load<std::uint16_t>(facet + facet_bytes - 2), materialise_color);
    if (color) {
      const auto corner = [&](int k) { return Faces::Corner{vertices[k], *color}; };
      faces.add_face(std::array{corner(0), corner(1), corner(2)}, {});
    } else {
      faces.add_face(vertices);
    }
  }
}

bool is_keyword(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {}, [](char letter) { return letter | 0x20; });
}

void read_text_stl(ByteReader& reader, Faces& faces) {
  Mesh& mesh = faces.plain.mesh;
  RecentVertices recent(mesh.positions);
  std::vector<unsigned> loop;
  bool is_in_loop = false;  // outside one, `vertex` may be part of a name
  bool is_closed = false;
  for (std::string_view word; !(word = reader.word()).empty();) {
    if (is_in_loop && is_keyword(word, "vertex")) {
      const Vec3 position{reader.number(), reader.number(), reader.number()};
      if (mesh.positions.empty()) mesh.origin = position;
      loop.push_back(recent.number_of(position - mesh.origin));
    } else if (is_keyword(word, "loop") || is_keyword(word, "facet")) {
      if (!loop.empty()) throw damaged("a facet does not end");
      is_in_loop = true;
      is_closed = false;
    } else if (is_keyword(word, "endloop") || is_keyword(word, "endfacet")) {
      if (loop.size() == 1 || loop.size() == 2) throw damaged("a facet has too few vertices");
      faces.add_face(loop);
      loop.clear();
      is_in_loop = false;
    } else if (is_keyword(word.substr(0, 8), "endsolid") || is_keyword(word, "end")) {
      is_closed = loop.empty();
    }
  }
  if (!is_closed) throw BadModel("it is cut short, with no `endsolid`");
}

// A binary file's title may start with `solid` too, but its count has a byte that no text has.
bool is_text_stl(std::string_view head) {
  const std::string_view start = head.substr(0, 2 * stl_header_bytes);
  const std::string_view after_title = start.substr(std::min(stl_title_bytes, start.size()), 4);
  return std::ranges::all_of(after_title, [](unsigned char byte) { return byte >= '\t'; }) &&
         lower_case(start).contains("solid");
}

}  // namespace

void read_stl(Input& input, std::size_t bytes, Import& model) {
  const bool is_text = is_text_stl(input.head());
  ByteReader reader(input);
  Faces faces;
  is_text ? read_text_stl(reader, faces) : read_binary_stl(reader, bytes, faces);
  faces.add_to(model);
  model.up = UpAxis::z;
}

}  // namespace cell3d
