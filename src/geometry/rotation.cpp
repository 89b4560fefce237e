#include "cell3d/geometry/rotation.hpp"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>

namespace cell3d {
namespace {

Mat3 rotation(double degrees, const Vec3& axis) {
  return {glm::rotate(glm::dmat4(1), glm::radians(std::fmod(degrees, 360)), axis)};
}

}  // namespace

Mat3 rotation_x(double degrees) { return rotation(degrees, {1, 0, 0}); }
Mat3 rotation_y(double degrees) { return rotation(degrees, {0, 1, 0}); }
Mat3 rotation_z(double degrees) { return rotation(degrees, {0, 0, 1}); }

double angle_at(double time, double period) {
  const double turns = std::fmod(time, period) / period;
  return 360 * (turns < 0 ? turns + 1 : turns);
}

Mat3 View::eye_from_world() const {
  return rotation_z(roll) * rotation_x(-pitch) * rotation_y(yaw);
}

}  // namespace cell3d
