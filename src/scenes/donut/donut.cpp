#include "cell3d/scenes/donut.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "scenes/donut/torus.hpp"

namespace cell3d {

Donut::Donut(const Shape& shape)
    : shape_(shape),
      radius_(shape.r1 + shape.r2),
      distance_(shape.k2 ? *shape.k2 / radius_ : 5.0 / 3) {
  if (shape.r1 < shape.r2 / 200) {  // single precision cannot resolve a thinner tube
    throw std::invalid_argument("--r1 must be at least --r2 divided by 200");
  }
  if (distance_ <= 1) {
    throw std::invalid_argument(fmt::format(
        "--k2 must be more than r1 + r2 = {:g}, or the donut would pass through the eye", radius_));
  }
}

Camera Donut::camera(const Viewport& viewport, const Shot& shot) const {
  // From very near, a lens wide enough for every pose would shrink most of them to nothing.
  Lens lens = fit_sphere(viewport, 1, std::max(distance_, 1.15));
  lens.distance = distance_;
  if (shape_.k1) lens.scale = *shape_.k1 * viewport.cell.x / distance_;
  const double a = shape_.angle_a + angle_at(shot.time, loop_seconds / 2);
  const double b = shape_.angle_b + angle_at(shot.time, loop_seconds);
  return {viewport, shot.view, lens, rotation_z(b) * rotation_x(a)};
}

void Donut::draw(Canvas& canvas, const Camera& camera, const Shot& /*shot*/,
                 const Palette& palette) {
  // A tube thinner than a sample would slip between the rays and fall to pieces.
  const double sample = std::max(1.0, canvas.viewport().aspect) / camera.scale();
  const double thinnest = std::min(0.55 * sample * (1 + 1 / distance_), 1.0 / 3);
  const double tube = std::max(shape_.r1 / radius_, thinnest);
  // The lamp is above and behind the viewer, and moves with them.
  const Vec3 to_lamp = glm::normalize(Vec3(0, 1, -1)) * camera.eye_from_model();
  draw_torus(canvas, camera, {tube, 1 - tube, to_lamp}, palette);
}

}  // namespace cell3d
