#pragma once

#include <optional>

#include "cell3d/scenes/scene.hpp"

namespace cell3d {

/// The spinning, shaded torus of Andy Sloane's donut.c, with its names for the constants.
class Donut : public Scene {
 public:
  struct Shape {
    double r1 = 1;             ///< The tube's radius.
    double r2 = 2;             ///< From the centre to the middle of the tube.
    std::optional<double> k1;  ///< The screen's distance from the eye, in columns; else fitted.
    std::optional<double> k2;  ///< The centre's distance from the eye; else 5(r1 + r2)/3.
    double angle_a = -65;      ///< About x, at time 0.
    double angle_b = 20;       ///< About z, at time 0.
  };

  /// Throws std::invalid_argument if the donut would hit the eye as it turns, or is too thin.
  explicit Donut(const Shape& shape);

  [[nodiscard]] Camera camera(const Viewport& viewport, const Shot& shot) const override;
  void draw(Canvas& canvas, const Camera& camera, const Shot& shot,
            const Palette& palette) override;

 private:
  Shape shape_;
  double radius_;  // r1 + r2, the unit of length in the scene
  double distance_;
};

}  // namespace cell3d
