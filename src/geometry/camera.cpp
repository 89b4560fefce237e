#include "cell3d/geometry/camera.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace cell3d {

Lens fit_sphere(const Viewport& viewport, double radius, double distance) {
  // The cone from the eye that touches the sphere is wider than the sphere at the pivot plane.
  const double sine = radius / distance;
  const double outline = radius / std::sqrt(1 - sine * sine);
  const double room = std::min<double>(viewport.width, viewport.height * viewport.aspect);
  return {.distance = distance, .scale = room / (2 * outline)};
}

Lens fit_points(const Viewport& viewport, const View& view, std::span<const Vec3> points,
                double distance) {
  const Camera unit({.aspect = 1}, {view.yaw, view.pitch, view.roll}, {.distance = distance});
  Vec2 low(infinity);
  Vec2 high(-infinity);
  for (const Vec3& point : points) {
    const ScreenPoint seen = unit.project(point);
    low = glm::min(low, Vec2(seen.x, -seen.y));
    high = glm::max(high, Vec2(seen.x, -seen.y));
  }
  // The outermost points land on the centres of the outermost samples; in fitted cells, which show
  // far less than a sample's width, just within the edges.
  const double inset = viewport.glyphs.is_fitted ? 0.02 : 1;
  const Vec2 room(std::max(viewport.width - inset, 0.5),
                  std::max(viewport.height - inset, 0.5) * viewport.aspect);
  const Vec2 scales = room / (high - low);
  const double scale = std::min(scales.x, scales.y);
  return {distance, std::isfinite(scale) ? scale : room.x, (low + high) / 2.0};
}

std::vector<Vec3> swept(std::span<const Vec3> points) {
  constexpr int rings = 8;
  constexpr int spokes = 36;
  struct Ring {
    double radius = 0, low = infinity, high = -infinity;
  };
  std::array<Ring, rings> hull{};
  for (const Vec3& point : points) {
    const double radius = glm::length(Vec2(point.x, point.z));
    Ring& ring = hull[std::min(static_cast<int>(radius * rings), rings - 1)];
    ring = {std::max(ring.radius, radius), std::min(ring.low, point.y),
            std::max(ring.high, point.y)};
  }
  std::vector<Vec3> places;
  for (int spoke = 0; spoke < spokes; ++spoke) {
    const Mat3 turn = rotation_y(360.0 * spoke / spokes);
    for (const Ring& ring : hull) {
      if (ring.low > ring.high) continue;
      const double radius = ring.radius * 1.004;  // a polygon round the circle
      for (const double y : {ring.low, ring.high}) places.push_back(turn * Vec3(radius, y, 0));
    }
  }
  return places;
}

Camera::Camera(const Viewport& viewport, const View& view, const Lens& lens,
               const Mat3& world_from_model)
    : viewport_(viewport),
      lens_(lens),
      world_from_model_(world_from_model),
      scale_(lens.scale * view.zoom),
      inverse_distance_(1 / lens.distance),
      eye_from_model_(view.eye_from_world() * world_from_model) {
  const Vec2 step(scale_, -scale_ / viewport.aspect);  // samples for each unit of x and y
  // Where the eye's axis meets the screen. Zooming in closes on that spot.
  const Vec2 axis =
      Vec2(viewport.width, viewport.height) / 2.0 - lens.centre * step / std::max(view.zoom, 1.0);

  const glm::dmat4 clip_from_eye({step.x, 0, 0, 0}, {0, step.y, 0, 0},
                                 {axis * inverse_distance_, 1, inverse_distance_},
                                 {axis - view.pan * step, 0, 1});
  clip_from_model_ = clip_from_eye * glm::dmat4(eye_from_model_);

  const Mat3 model_from_eye = glm::transpose(eye_from_model_);
  const Mat3 plane_from_screen({1 / step.x, 0, 0}, {0, 1 / step.y, 0}, {-axis / step, 0});
  origin_from_screen_ = model_from_eye * plane_from_screen;
  direction_from_screen_ = origin_from_screen_ * inverse_distance_;
  origin_from_screen_[2] += model_from_eye * Vec3(view.pan, 0);
  direction_from_screen_[2] += model_from_eye[2];
}

Vec3 Camera::unproject(const ScreenPoint& point) const {
  return ray(point.x, point.y).at(point.depth / (1 - point.depth * inverse_distance_));
}

Vec3 Camera::near_crossing(const Vec3& from, const Vec3& to) const {
  return glm::mix(from, to, (near_w - w(from)) / (w(to) - w(from)));
}

std::optional<std::pair<Vec3, Vec3>> Camera::clip(const Vec3& from, const Vec3& to) const {
  if (!faces(from) && !faces(to)) return std::nullopt;
  return std::pair(faces(from) ? from : near_crossing(from, to),
                   faces(to) ? to : near_crossing(from, to));
}

Camera::Bounds Camera::window(const Vec3& centre, double radius) const {
  const Vec2 size(viewport_.width, viewport_.height);
  const glm::dvec4 clip = clip_from_model_ * glm::dvec4(centre, 1);
  const double w_radius = radius * inverse_distance_;
  if (clip.w + w_radius < near_w) return {0, 0, 0, 0};
  if (clip.w - w_radius < near_w) return {0, viewport_.width, 0, viewport_.height};

  // The points that land in column c form the plane X − c·W = 0. It touches the sphere where its
  // distance from the centre is the radius: a quadratic in c. Rows work the same way.
  const glm::dmat4 rows = glm::transpose(clip_from_model_);
  const auto extent = [&](int axis) {
    const Vec3 across = Vec3(rows[axis]) * radius;
    const double a = clip.w * clip.w - w_radius * w_radius;
    const double b = clip[axis] * clip.w - glm::dot(across, Vec3(rows[3]) * radius);
    const double c = clip[axis] * clip[axis] - glm::dot(across, across);
    const double root = std::sqrt(std::max(b * b - a * c, 0.0));
    const Vec2 ends(std::floor((b - root) / a), std::floor((b + root) / a) + 1);
    return glm::ivec2(glm::clamp(ends, 0.0, size[axis]));
  };
  const glm::ivec2 columns = extent(0);
  const glm::ivec2 lines = extent(1);
  return {columns[0], columns[1], lines[0], lines[1]};
}

}  // namespace cell3d
