#pragma once

#include "cell3d/scenes/model.hpp"

namespace cell3d {

struct Edge {
  glm::uvec2 ends;
  glm::uvec2 wings;  ///< The third corners of the faces on its two sides.
  /// The distance to the nearer of those; infinite for a crease or a border.
  float room;
  /// At full detail, if the model is thinned and the surface is smooth here; else 0.
  glm::vec3 normal;
  Rgb color;
};

/// Edges between faces that lie flat together only cut up a polygon, and are left out. `known` has
/// that normal for each vertex.
std::vector<Edge> edges_of(const Model& model, const std::vector<glm::vec3>& known);

}  // namespace cell3d
