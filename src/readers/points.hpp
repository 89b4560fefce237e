// From a list of x, y and z, in any order, to a grid.
#pragma once

#include <deque>

#include "readers/builder.hpp"

namespace cell3d {

struct PointList {
  std::deque<Vec3> points;
  std::string x_name = "x", y_name = "y";  ///< With any unit, as in `x (km)`.
  bool is_declared = false;                ///< Its names, or its file's, say that it is a list.
  bool has_one_value = true;               ///< It has no columns but these three.
  bool numbers_rows = false;               ///< y grows towards the viewer.
  bool is_broken = false;                  ///< A row is no point.

  /// Whether two points share a place, as none in a list do.
  [[nodiscard]] bool has_repeats() const;
};

/// Gives the builder the grid. Returns false for what is a matrix after all, and throws for a list
/// that is not on a lattice.
bool grid_points(PointList& list, MapBuilder& builder);

}  // namespace cell3d
