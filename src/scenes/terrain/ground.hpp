#pragma once

#include <numbers>

#include "cell3d/geometry/rotation.hpp"
#include "cell3d/heightmap/relief.hpp"

namespace cell3d {

/// Where a map's points lie in the scene: on a plane whose corners are 1 from its centre, or
/// round a sphere of radius 1.
class Ground {
 public:
  Ground(const Heightmap& map, const Relief& relief, double z_scale, bool is_globe);

  [[nodiscard]] bool is_globe() const { return is_globe_; }

  /// The distance from column to column, and from row to row. On a globe, at the equator.
  [[nodiscard]] const Vec2& spacing() const { return spacing_; }
  /// The distance that one unit of height takes.
  [[nodiscard]] double height_scale() const { return height_scale_; }

  /// The level point under a place on the map, and the ways that lead on from it.
  struct Footing {
    Vec3 base, up, across, down;
    double lift;  // 1, but 0 at a globe's poles, where a whole row must meet in one point
  };
  [[nodiscard]] Footing footing(double column, double row) const {
    if (is_globe_) return on_globe(column, row);
    return {{(column - centre_.x) * spacing_.x, 0, (centre_.y - row) * spacing_.y},
            {0, 1, 0}, {1, 0, 0}, {0, 0, -1}, 1};
  }

  [[nodiscard]] Vec3 place(const Footing& footing, double height) const {
    const double kept = std::min(std::max(height, lowest_), highest_);
    return footing.base + footing.up * (footing.lift * (kept - level_) * height_scale_);
  }
  [[nodiscard]] Vec3 place(double column, double row, double height) const {
    return place(footing(column, row), height);
  }

 private:
  [[nodiscard]] Footing on_globe(double column, double row) const;

  bool is_globe_;
  Vec2 centre_;
  Vec2 spacing_{};
  double height_scale_ = 0;
  double level_;
  double lowest_, highest_;  // stray heights are cut off here
};

}  // namespace cell3d
