#pragma once

#include "cell3d/geometry/rotation.hpp"
#include "heightmap/survey.hpp"

namespace cell3d {

/// Where a map's points lie in the scene: on a plane whose corners are 1 from its centre, or
/// round a sphere of radius 1.
class Ground {
 public:
  Ground(const Heightmap& map, const Relief& relief, double z_scale,
         std::optional<double> exaggeration, bool is_globe);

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
  /// A column or a row, with its trigonometry done once for all the points on it.
  struct GridLine {
    double offset, sine, cosine;
  };
  [[nodiscard]] GridLine column(double column) const {
    return line((column - centre_.x) * spacing_.x);
  }
  [[nodiscard]] GridLine row(double row) const { return line((centre_.y - row) * spacing_.y); }

  /// On a globe, the middle of the map faces the viewer, with its first row at the north pole.
  [[nodiscard]] Footing footing(const GridLine& column, const GridLine& row) const {
    if (!is_globe_) return {{column.offset, 0, row.offset}, {0, 1, 0}, {1, 0, 0}, {0, 0, -1}, 1};
    const Vec3 outward(column.sine, 0, -column.cosine);
    const Vec3 up = outward * row.cosine + Vec3(0, row.sine, 0);
    return {up,
            up,
            {column.cosine, 0, column.sine},
            outward * row.sine - Vec3(0, row.cosine, 0),
            std::clamp(10 * row.cosine, 0.0, 1.0)};
  }
  [[nodiscard]] Footing footing(double x, double y) const { return footing(column(x), row(y)); }

  /// The least and the greatest distance of a globe's surface from its centre.
  [[nodiscard]] std::pair<double, double> radii() const { return radii_; }

  /// Whether a height is past an end of the scale, and so is drawn at that end.
  [[nodiscard]] bool clips(double height) const {
    return std::abs(height - level_) > 1.0001 * reach_;
  }
  [[nodiscard]] Vec3 place(const Footing& footing, double height) const {
    return footing.base + footing.up * (footing.lift * height_scale_ *
                                        std::min(std::max(height - level_, -reach_), reach_));
  }
  [[nodiscard]] Vec3 place(double column, double row, double height) const {
    return place(footing(column, row), height);
  }

 private:
  [[nodiscard]] GridLine line(double offset) const {
    return is_globe_ ? GridLine{offset, std::sin(offset), std::cos(offset)}
                     : GridLine{offset, 0, 1};
  }

  bool is_globe_;
  Vec2 centre_;
  Vec2 spacing_{};
  double height_scale_ = 0;
  std::pair<double, double> radii_;
  double level_;
  double reach_;  // from the level to either end of the scale
};

}  // namespace cell3d
