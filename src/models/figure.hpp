#pragma once

#include <map>

#include "models/import.hpp"

namespace cell3d {

/// An imported model, welded, at any level of detail. Each level is made when first asked for.
class Figure {
 public:
  explicit Figure(Import imported);

  struct Edge {
    glm::uvec2 ends;
    glm::uvec2 wings;  ///< The third corners of the faces on its two sides.
    /// The distance to the nearer of those; infinite for a crease or a border.
    float room;
    glm::vec3 normal;  ///< At full detail, if this level is thinned and the surface is smooth here;
                       ///< else 0.
    Rgb color;
  };
  struct Level {
    Model model;
    std::vector<Edge> edges;
  };

  /// With about `triangles` at most, unless that would merge vertices over `gap` apart. A wire
  /// level has edges in place of normals.
  const Level& level(std::size_t triangles, double gap, bool is_wire);

  [[nodiscard]] const std::vector<Part>& parts() const { return imported_.parts; }
  [[nodiscard]] const Import& imported() const { return imported_; }
  /// Enough of its vertices to fit the screen by.
  [[nodiscard]] const std::vector<Vec3>& outline() const { return outline_; }
  [[nodiscard]] std::size_t vertex_count() const { return vertex_count_; }
  [[nodiscard]] std::size_t triangle_count() const { return triangle_count_; }

 private:
  struct Welded {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> sources;  // for each, one of the part's vertices there
    std::vector<glm::uvec3> triangles;
  };
  static Welded weld(const Part& part);
  void add_part(std::size_t index, std::size_t triangles, double gap, Model& model,
                std::vector<glm::vec3>& known) const;

  Import imported_;
  std::vector<Welded> welded_;
  std::vector<Vec3> outline_;
  std::size_t vertex_count_ = 0, triangle_count_ = 0;
  std::map<std::tuple<std::size_t, double, bool>, Level> levels_;
};

/// A vertex's colour, or white.
inline Rgb color_of(const Part& part, std::size_t vertex) {
  return part.colors.empty() ? white : part.colors[std::min(vertex, part.colors.size() - 1)];
}

}  // namespace cell3d
