#include <fmt/format.h>

#include "models/formats/bytes.hpp"
#include "models/formats/formats.hpp"
#include "models/formats/mtl.hpp"
#include "models/parts/faces.hpp"
#include "readers/lines.hpp"
#include "readers/number.hpp"

namespace cell3d {
namespace {

// A blank, a line's ending and the `#` of a comment all come before any digit or letter.
constexpr bool may_follow_number(char byte) { return byte <= '#'; }

class ObjReader {
 public:
  ObjReader(Input& input, Import& model) : lines_(input), model_(model), materials_(model) {}

  void read() {
    std::string joined;  // lines that end in a backslash go on
    for (std::span<const Line> lines; !(lines = lines_.next()).empty();) {
      for (const Line& line : lines) {
        if (joined.empty() && !line.text.ends_with('\\')) [[likely]] {
          read_line(line);
          continue;
        }
        joined.append(line.text);
        if (joined.back() == '\\') {
          joined.back() = ' ';
        } else {
          const std::string whole = std::exchange(joined, "") + '\n';
          read_line({{whole.data(), whole.size() - 1}, line.number});
        }
      }
    }
    check_garbled();
    if (!lines_.has_last_ending()) check_for_cut();
    if (!faces_.plain.colors.empty()) faces_.plain.colors.resize(faces_.vertex_count(), white);
    faces_.add_to(model_);
  }

 private:
  void read_line(const Line& line) {
    line_ = line;
    has_short_face_ = false;
    std::string_view rest = line.text;
    const std::string_view keyword = take_word(rest);
    at_ = rest.data();
    if (keyword == "v") {
      read_vertex();
    } else if (keyword == "f") {
      read_face();
    } else if (keyword == "vt") {
      uvs_.push_back({number(), has_more() ? number() : 0});
    } else if (keyword == "l") {
      read_corners();
      for (std::size_t i = 1; i < vertices_.size(); ++i)
        faces_.plain.lines.emplace_back(vertices_[i - 1], vertices_[i]);
    } else if (keyword == "usemtl") {
      look_ = materials_.use(rest);
    } else if (keyword == "mtllib") {
      materials_.read(rest);
    } else if (keyword == "surf") {
      throw lacking("free-form surfaces");
    }
  }

  bool has_more() {
    while (is_blank(*at_)) ++at_;
    return at_ != line_.text.end() && *at_ != '#';
  }

  [[noreturn]] void fail(std::string_view wanted) {
    std::string_view rest(at_, line_.text.end());
    const std::string_view token = take_word(rest);
    lines_.fail(line_, at_,
                token.empty()
                    ? fmt::format("it is damaged or cut short: {} is missing", wanted)
                    : fmt::format("it is damaged: {} is not {}", quoted_token(token), wanted));
  }

  double number() {
    has_more();
    const auto [value, end] = parse_height(at_, line_.text.end());
    if (end == at_ || !may_follow_number(*end)) fail("a number");
    at_ = end;
    return value;
  }

  // One that is garbled does no harm unless its vertex is drawn.
  double coordinate() {
    if (!has_more()) fail("a number");
    const auto [value, end] = parse_height(at_, line_.text.end());
    if (end != at_ && may_follow_number(*end)) [[likely]] {
      at_ = end;
      return value;
    }
    std::string_view rest(at_, line_.text.end());
    const std::string token = quoted_token(take_word(rest));
    if (garbled_.size() < most_garbled) {
      garbled_.emplace_back(
          faces_.vertex_count(),
          lines_.describe(line_, at_, "it is damaged: " + token + " is not a number"));
    }
    at_ = rest.data();
    return NAN;
  }

  void check_garbled() const {
    if (garbled_.empty()) return;
    const std::vector<bool> is_used = faces_.used_vertices();
    for (const auto& [vertex, message] : garbled_) {
      if (is_used[vertex] || vertices_.empty()) throw BadModel(message);
    }
  }

  // Indices count from 1, or back from the last that was given.
  unsigned index_among(std::size_t count) {
    constexpr int most_digits = 9;
    const bool counts_back = *at_ == '-';
    const char* const digits = at_ + (counts_back || *at_ == '+' ? 1 : 0);
    const char* end = digits;
    unsigned value = 0;
    while (is_digit(*end)) value = 10 * value + (*end++ - '0');
    if (end == digits || end - digits > most_digits) fail("an index");
    at_ = end;
    return counts_back ? static_cast<unsigned>(count) - value : value - 1;
  }

  // After x, y and z may come a weight, which is for curves, or a colour.
  void read_vertex() {
    faces_.add_vertex({coordinate(), coordinate(), coordinate()});
    glm::vec3 color(NAN);
    for (int i = 0; i < 3 && has_more(); ++i) color[i] = static_cast<float>(number());
    if (std::isnan(color.b)) return;
    faces_.plain.colors.resize(faces_.vertex_count(), white);
    faces_.plain.colors.back() = rgb_of_shares_or_bytes(color);
  }

  // Each is vertex, vertex/uv, vertex//normal or vertex/uv/normal.
  void read_corners() {
    vertices_.clear();
    uv_indices_.clear();
    while (has_more()) {
      vertices_.push_back(index_among(faces_.vertex_count()));
      if (*at_ != '/') continue;
      ++at_;
      if (is_digit(*at_) || *at_ == '-') uv_indices_.push_back(index_among(uvs_.size()));
      while (*at_ == '/' || *at_ == '-' || is_digit(*at_)) ++at_;
    }
  }

  void read_face() {
    read_corners();
    has_short_face_ = vertices_.size() < 3;
    const bool has_texture =
        look_ != nullptr && look_->material.texture >= 0 &&
        uv_indices_.size() == vertices_.size() &&
        std::ranges::all_of(uv_indices_, [&](unsigned i) { return i < uvs_.size(); });
    const bool has_color = look_ != nullptr && look_->color && faces_.plain.colors.empty();
    if (!has_texture && !has_color) return faces_.add_face(vertices_);

    corners_.clear();
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
      corners_.push_back(
          has_texture ? Faces::Corner{vertices_[i], white,
                                      uvs_[uv_indices_[i]] * look_->uv_scale + look_->uv_offset}
                      : Faces::Corner{vertices_[i], *look_->color});
    }
    faces_.add_face(corners_,
                    has_texture ? look_->material : Material{.opacity = look_->material.opacity});
  }

  // Nothing marks an OBJ's end. But a file that stops in the middle of a line, while it still has
  // vertices for faces to come, was cut.
  void check_for_cut() {
    constexpr std::size_t most_typed_vertices = 100;  // people do leave off the last line's ending
    const bool is_large = faces_.vertex_count() > most_typed_vertices;
    const bool is_cloud = vertices_.empty() && uvs_.empty();
    if (has_short_face_ ||
        (is_large && !is_cloud && std::ranges::contains(faces_.used_vertices(), false)))
      throw BadModel("it is cut short: its last line has no end, and faces are missing");
    if (is_large && is_cloud)
      model_.notices.emplace_back("it may be cut short: it has no faces, and its last line no end");
  }

  LineReader lines_;
  Import& model_;
  MaterialLibrary materials_;
  const MaterialLibrary::Look* look_ = nullptr;
  Faces faces_;
  std::vector<glm::vec2> uvs_;
  static constexpr std::size_t most_garbled = 100;            // that get a message of their own
  std::vector<std::pair<std::size_t, std::string>> garbled_;  // by vertex

  Line line_;
  const char* at_ = nullptr;
  bool has_short_face_ = false;     // the latest line is a face of under three corners
  std::vector<unsigned> vertices_;  // of the last face
  std::vector<unsigned> uv_indices_;
  std::vector<Faces::Corner> corners_;
};

}  // namespace

void read_obj(Input& input, Import& model) { ObjReader(input, model).read(); }

}  // namespace cell3d
