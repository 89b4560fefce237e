// A scene of one's own. Options, keys, pipes and recording all come from cell3d::run.
#include <array>
#include <cell3d/app/program.hpp>
#include <cell3d/raster/shapes.hpp>

using namespace cell3d;

class Cube : public Scene {
 public:
  [[nodiscard]] Camera camera(const Viewport& viewport, const Shot& shot) const override {
    const double angle = angle_at(shot.time, loop_seconds);
    return {viewport, shot.view, fit_sphere(viewport, 1.75, 6),
            rotation_x(angle - 30) * rotation_y(2 * angle + 30)};
  }

  void draw(Canvas& canvas, const Camera& camera, const Shot& /*shot*/,
            const Palette& palette) override {
    const Vec3 to_lamp = glm::normalize(Vec3(-1, 2, -3)) * camera.eye_from_model();
    const Mat3 axes(1);
    for (int face = 0; face < 6; ++face) {
      const Vec3 normal = axes[face % 3] * (face < 3 ? 1.0 : -1.0);
      const Vec3 u = axes[(face + 1) % 3];
      const Vec3 v = axes[(face + 2) % 3];
      const std::array corners{normal + u + v, normal + u - v, normal - u - v, normal - u + v};
      const auto light = static_cast<float>(glm::dot(normal, to_lamp));
      draw_polygon(canvas, camera, corners, {palette.at(light), light});
    }
  }
};

int main(int argc, char** argv) {
  Cube cube;
  return run({.name = "cube", .summary = "Spin a cube.", .open = [&] { return &cube; }}, argc,
             argv);
}
