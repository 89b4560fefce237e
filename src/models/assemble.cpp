#include "models/assemble.hpp"

#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

namespace cell3d {
namespace {

constexpr Rgb unpainted = 0xb4b4b4;  // beside parts that have colours

bool is_finite(const glm::vec3& position) {
  return std::isfinite(position.x) && std::isfinite(position.y) && std::isfinite(position.z);
}

template <class Visitor>
void for_each_index(Part& part, const Visitor& visit) {
  for (glm::uvec3& triangle : part.mesh.triangles) {
    visit(triangle.x);
    visit(triangle.y);
    visit(triangle.z);
  }
  for (glm::uvec2& line : part.lines) {
    visit(line.x);
    visit(line.y);
  }
}

void keep_vertices(Part& part, const std::vector<char>& is_kept) {
  std::vector<unsigned> places(is_kept.size());
  const bool has_colors = part.colors.size() == is_kept.size();
  unsigned count = 0;
  for (std::size_t i = 0; i < is_kept.size(); ++i) {
    if (is_kept[i] == 0) continue;
    part.mesh.positions[count] = part.mesh.positions[i];
    if (has_colors) part.colors[count] = part.colors[i];
    if (!part.uvs.empty()) part.uvs[count] = part.uvs[i];
    places[i] = count++;
  }
  part.mesh.positions.resize(count);
  if (has_colors) part.colors.resize(count);
  if (!part.uvs.empty()) part.uvs.resize(count);
  for_each_index(part, [&](unsigned& index) { index = places[index]; });
}

// Leaves out the vertices that nothing uses, and a cloud's points that have no place, as a scanner
// writes where it saw nothing. Returns how many of the latter there were.
std::size_t tidy(Part& part) {
  const std::vector<glm::vec3>& positions = part.mesh.positions;
  if (part.uvs.size() != positions.size()) part.material.texture = -1;
  if (part.material.texture < 0) part.uvs.clear();
  if (part.colors.size() != positions.size() && part.colors.size() > 1) part.colors.clear();
  for (glm::vec2& uv : part.uvs) uv = std::isfinite(uv.x + uv.y) ? uv : glm::vec2(0);

  std::vector<char> is_kept(positions.size());
  if (part.is_cloud()) std::ranges::transform(positions, is_kept.begin(), is_finite);
  for_each_index(part, [marks = std::span(is_kept)](unsigned index) {
    if (index >= marks.size()) throw damaged("a face names a vertex that is not there");
    marks[index] = 1;
  });
  const std::size_t dropped = std::ranges::count(is_kept, 0);
  if (dropped > 0) keep_vertices(part, is_kept);
  return part.is_cloud() ? dropped : 0;
}

void check_count(const Import& model) {
  std::size_t count = 0;
  for (const Instance& instance : model.instances) {
    const Part& part = model.parts[instance.part];
    count +=
        std::max(part.mesh.triangles.size() + part.lines.size(), part.mesh.positions.size() / 3);
  }
  if (count > most_model_triangles) throw too_large();
}

// Makes it that many copies of itself, one after another.
void repeat(Part& part, std::size_t copies) {
  if (copies == 1) return;
  const auto count = static_cast<unsigned>(part.mesh.positions.size());
  const auto repeat_list = [copies]<class Value>(std::vector<Value>& values, unsigned step) {
    const std::size_t size = values.size();
    values.resize(size * copies);
    for (std::size_t i = size; i < values.size(); ++i) values[i] = values[i - size] + Value(step);
  };
  repeat_list(part.mesh.triangles, count);
  repeat_list(part.lines, count);
  repeat_list(part.mesh.positions, 0);
  repeat_list(part.uvs, 0);
  if (part.colors.size() != 1 || copies == 0) repeat_list(part.colors, 0);
}

// Positions then count from the first part's origin, so that floats hold a survey's detail.
void place_parts(Import& model) {
  std::vector<std::vector<glm::dmat4>> transforms(model.parts.size());
  for (const auto& [part, model_from_part] : model.instances)
    transforms[part].push_back(glm::translate(model_from_part, model.parts[part].mesh.origin));
  model.instances = {};

  std::optional<Vec3> origin;
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    Mesh& mesh = model.parts[i].mesh;
    const std::size_t count = mesh.positions.size();
    repeat(model.parts[i], transforms[i].size());
    mesh.origin = Vec3(0);
    for (std::size_t copy = 0; copy < transforms[i].size() && count > 0; ++copy) {
      glm::dmat4 transform = transforms[i][copy];
      origin = origin.value_or(Vec3(transform[3]));
      transform[3] -= glm::dvec4(*origin, 0);
      if (transform == glm::dmat4(1)) continue;
      for (glm::vec3& position : std::span(mesh.positions).subspan(copy * count, count))
        position = transform * glm::dvec4(position, 1);
    }
  }
  std::erase_if(model.parts, [](const Part& part) { return part.mesh.positions.empty(); });
}

void measure_and_centre(Import& model) {
  glm::vec3 low(INFINITY);
  glm::vec3 high(-INFINITY);
  glm::vec3 zeros(0);  // unless a position is not finite
  for (const Part& part : model.parts) {
    for (const glm::vec3 position : part.mesh.positions) {
      low = glm::min(low, position);
      high = glm::max(high, position);
      zeros += position * 0.0F;
    }
  }
  if (!is_finite(zeros)) throw damaged("a vertex is not a finite number");
  model.size = Vec3(high) - Vec3(low);

  // In units of its diagonal, a float can hold the square of any distance.
  const glm::vec3 centre = low / 2.0F + high / 2.0F;
  const double diagonal = glm::length(model.size);
  constexpr double least_diagonal = 1e-30;  // floats cannot scale up a smaller model
  const auto per_diagonal = static_cast<float>(diagonal > least_diagonal ? 1 / diagonal : 0);
  float radius_squared = 0;
  for (const Part& part : model.parts) {
    for (const glm::vec3 position : part.mesh.positions) {
      const glm::vec3 offset = (position - centre) * per_diagonal;
      radius_squared = std::max(radius_squared, glm::dot(offset, offset));
    }
  }
  const float scale = radius_squared > 0 ? per_diagonal / std::sqrt(radius_squared) : 1;
  // Adding 0 turns -0 into 0, so that equal places have equal bits.
  for (Part& part : model.parts) {
    for (glm::vec3& position : part.mesh.positions) position = (position - centre) * scale + 0.0F;
  }
}

// One grey for everything is a format's default, not a choice, so the palette may do better.
void settle_colors(std::vector<Part>& parts) {
  for (Part& part : parts) {
    if (part.colors.empty()) part.colors = {part.material.texture < 0 ? unpainted : white};
  }
  const Rgb first = parts[0].colors[0];
  const auto is_plain = [first](const Part& part) {
    return part.material.texture < 0 &&
           std::ranges::all_of(part.colors, [first](Rgb color) { return color == first; });
  };
  const bool is_grey = red(first) == green(first) && red(first) == blue(first);
  if (!is_grey || !std::ranges::all_of(parts, is_plain)) return;
  for (Part& part : parts) part.colors.clear();
}

}  // namespace

void assemble(Import& model) {
  if (model.instances.empty()) {
    for (std::size_t i = 0; i < model.parts.size(); ++i) model.instances.push_back({i});
  }
  std::size_t placeless = 0;
  for (Part& part : model.parts) placeless += tidy(part);
  if (placeless > 0)
    model.notices.push_back(fmt::format("{} points are not numbers, and are left out", placeless));
  check_count(model);
  place_parts(model);
  if (model.parts.empty()) throw BadModel("there is nothing in it to draw");
  measure_and_centre(model);
  settle_colors(model.parts);
}

}  // namespace cell3d
