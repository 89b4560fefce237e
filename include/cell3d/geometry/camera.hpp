// The one place where 3D becomes 2D.
//
// The eye sits `distance` (K2) in front of the pivot plane z = 0, where one unit spans `scale`
// (K1/K2) samples. With w = 1 + z/distance, a point in eye space lands at
//
//     column = width/2 + scale·x/w      row = height/2 − scale·y/w/aspect      depth = z/w
//
// A parallel projection is the same formula at an infinite distance. Depth grows away from the
// eye and varies linearly across the screen, so rasterisers may interpolate it.
#pragma once

#include <algorithm>
#include <glm/mat4x4.hpp>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "cell3d/geometry/rotation.hpp"
#include "cell3d/geometry/viewport.hpp"

namespace cell3d {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Lens {
  double distance = infinity;
  double scale = 1;
  Vec2 centre{0, 0};  ///< The point of the pivot plane that is shown mid-screen at zoom 1.
};

/// The longest lens that shows a sphere about the origin whole. Needs `distance > radius`.
Lens fit_sphere(const Viewport& viewport, double radius, double distance = infinity);

/// The longest lens that shows all of `points`, centred, from the angles of `view`.
Lens fit_points(const Viewport& viewport, const View& view, std::span<const Vec3> points,
                double distance = infinity);

/// The hull of all the places that `points`, within about 1 of the y axis, pass through as they
/// turn about it.
std::vector<Vec3> swept(std::span<const Vec3> points);

struct ScreenPoint {
  double x = 0;
  double y = 0;
  double depth = 0;
};

/// A line of sight. `at(z)` is its point that lies z behind the pivot plane.
struct Ray {
  Vec3 origin;
  Vec3 direction;

  [[nodiscard]] Vec3 at(double z) const { return origin + z * direction; }
};

class Camera {
 public:
  /// Points with a smaller w are too near the eye, or behind it.
  static constexpr double near_w = 1e-3;

  /// `world_from_model` turns the scene first; all points and rays are then in model space.
  Camera(const Viewport& viewport, const View& view, const Lens& lens,
         const Mat3& world_from_model = Mat3(1));

  /// Needs `faces(point)`.
  [[nodiscard]] ScreenPoint project(const Vec3& point) const {
    const glm::dvec4 clip = clip_from_model_ * glm::dvec4(point, 1);
    const double inverse_w = 1 / clip.w;
    return {clip.x * inverse_w, clip.y * inverse_w, clip.z * inverse_w};
  }
  [[nodiscard]] Vec3 unproject(const ScreenPoint& point) const;

  /// How many times smaller things look at `point` than on the pivot plane.
  [[nodiscard]] double w(const Vec3& point) const {
    return (clip_from_model_ * glm::dvec4(point, 1)).w;
  }
  [[nodiscard]] bool faces(const Vec3& point) const { return w(point) >= near_w; }

  /// The part of a segment that is in front of the eye.
  [[nodiscard]] std::optional<std::pair<Vec3, Vec3>> clip(const Vec3& from, const Vec3& to) const;

  /// The line of sight through a screen position. Both its parts are linear in x and y.
  [[nodiscard]] Ray ray(double x, double y) const {
    return {origin_from_screen_ * Vec3(x, y, 1), direction_from_screen_ * Vec3(x, y, 1)};
  }
  [[nodiscard]] double depth_at(double z) const { return z / (1 + z * inverse_distance_); }

  /// The samples that a sphere may touch: columns [left, right) of rows [top, bottom).
  struct Bounds {
    int left, right, top, bottom;
  };
  [[nodiscard]] Bounds window(const Vec3& centre, double radius) const;

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] const Lens& lens() const { return lens_; }
  [[nodiscard]] const Mat3& world_from_model() const { return world_from_model_; }
  [[nodiscard]] double scale() const { return scale_; }
  /// A line's width, in the scene's units.
  [[nodiscard]] double pen_width() const {
    return viewport_.pen * std::max(1.0, viewport_.aspect) / scale_;
  }
  [[nodiscard]] double inverse_distance() const { return inverse_distance_; }
  [[nodiscard]] const Mat3& eye_from_model() const { return eye_from_model_; }
  [[nodiscard]] const glm::dmat4& clip_from_model() const { return clip_from_model_; }

 private:
  [[nodiscard]] Vec3 near_crossing(const Vec3& from, const Vec3& to) const;

  Viewport viewport_;
  Lens lens_;
  Mat3 world_from_model_;
  double scale_;
  double inverse_distance_;
  Mat3 eye_from_model_;
  glm::dmat4 clip_from_model_{};
  Mat3 origin_from_screen_{};
  Mat3 direction_from_screen_{};
};

}  // namespace cell3d
