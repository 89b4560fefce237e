// Axes, everywhere: x right, y up, z away from the viewer. Angles are in degrees.
#pragma once

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace cell3d {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;

Mat3 rotation_x(double degrees);  ///< Turns y towards z.
Mat3 rotation_y(double degrees);  ///< Turns z towards x.
Mat3 rotation_z(double degrees);  ///< Turns x towards y.

/// How far something that turns once in `period` has turned at `time`, from 0 to 360.
/// Time wraps first, so the angle is as exact after days as at the start.
double angle_at(double time, double period);

/// Where the viewer stands.
struct View {
  double yaw = 0;
  double pitch = 0;  ///< Positive looks down from above.
  double roll = 0;
  double zoom = 1;
  Vec2 pan{0, 0};        ///< The eye's step to the right and up, in the scene's units.
  bool is_given = true;  ///< Only a `Shot` that names no view has one that is not.

  bool operator==(const View&) const = default;
  [[nodiscard]] Mat3 eye_from_world() const;
};

/// The view so much of the way, from 0 to 1, between two others. Angles of up to half a turn go the
/// short way round, and the picture slides evenly while the zoom changes.
View between(const View& from, const View& to, double progress);

}  // namespace cell3d
