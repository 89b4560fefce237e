#pragma once

#include <map>

#include "models/edges.hpp"
#include "models/welded.hpp"

namespace cell3d {

/// An imported model on our axes, at any level of detail. Each level is made when first asked for.
class Figure {
 public:
  /// It stands as the file has it.
  explicit Figure(Import imported);

  void stand_on(UpAxis up);
  [[nodiscard]] UpAxis up() const { return up_; }

  struct Level {
    Model model;  ///< Without the glass.
    std::vector<Edge> edges;
  };
  /// With about `triangles` at most, unless that would merge vertices over `gap` apart. A wire
  /// level has edges in place of normals.
  const Level& level(std::size_t triangles, double gap, bool is_wire);
  /// Only the faces that reach over `gap` from their first corner. The others are too small to need
  /// smoothing.
  [[nodiscard]] Model large_faces(double gap) const;

  /// Glass comes last.
  [[nodiscard]] const std::vector<Part>& parts() const { return imported_.parts; }
  [[nodiscard]] const Import& imported() const { return imported_; }
  [[nodiscard]] const Texture* texture_of(const Part& part) const {
    return part.material.texture < 0 ? nullptr : &imported_.textures[part.material.texture];
  }
  /// A vertex's colour, times its texture's there.
  [[nodiscard]] Rgb color_at(const Part& part, std::size_t vertex) const;
  [[nodiscard]] bool has_colors() const { return !parts()[0].colors.empty(); }
  /// Enough of its vertices to fit the screen by.
  [[nodiscard]] const std::vector<Vec3>& outline() const { return outline_; }
  [[nodiscard]] std::size_t point_count() const { return point_count_; }
  /// As the file has them.
  [[nodiscard]] std::size_t triangle_count() const { return triangle_count_; }

 private:
  struct Draft {
    Model model;
    std::vector<glm::vec3> known_normals;
  };
  void turn(const glm::mat3& new_from_old);
  /// `faces` are the part's own that were welded.
  void add_faces(const Part& part, const std::vector<glm::uvec3>& faces, const Welded& welded,
                 const std::optional<Thinned>& thinned, Draft& draft) const;

  Import imported_;
  UpAxis up_;
  std::size_t triangle_count_;
  std::size_t point_count_ = 0;
  std::vector<Vec3> outline_;
  std::vector<Welded> welded_;  // for each part, once a level is asked for
  std::map<std::tuple<std::size_t, double, bool>, Level> levels_;
};

}  // namespace cell3d
