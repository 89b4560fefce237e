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

View between(const View& from, const View& to, double progress) {
  if (progress <= 0 || progress >= 1) return progress <= 0 ? from : to;
  const auto angle = [progress](double first, double last) {
    const bool wraps = std::abs(first) <= 180 && std::abs(last) <= 180;
    return first + progress * (wraps ? std::remainder(last - first, 360) : last - first);
  };
  const double zoom = from.zoom * std::pow(to.zoom / from.zoom, progress);
  const double panned = std::abs(to.zoom / from.zoom - 1) < 1e-6
                            ? progress
                            : (1 / zoom - 1 / from.zoom) / (1 / to.zoom - 1 / from.zoom);
  return {angle(from.yaw, to.yaw), angle(from.pitch, to.pitch), angle(from.roll, to.roll), zoom,
          from.pan + panned * (to.pan - from.pan)};
}

}  // namespace cell3d
