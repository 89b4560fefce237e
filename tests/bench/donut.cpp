// A whole donut frame against the usual way: points on the surface, with tabled sines.
#include <cmath>
#include <numbers>

#include "bench/bench.hpp"

namespace bench {
namespace {

class PointSampler {
 public:
  explicit PointSampler(Size size)
      : size_(size),
        thetas_(table(std::min(0.07, 1.55 / size.rows))),
        phis_(table(std::min(0.02, 0.6 / size.rows))) {}

  // The screen is written to memory, as ours is.
  void draw(int frame) {
    const auto [columns, rows] = size_;
    const glm::mat3 turn(rotation_z(25 + 1.2 * frame) * rotation_x(60 + 2.4 * frame));
    const glm::vec3 lamp = glm::normalize(glm::vec3(0, 1, -1)) * turn;
    const auto k1 =
        static_cast<float>(std::min(columns, 2 * rows)) * 2 / 3;  // the same fit as ours
    const glm::vec2 centre = glm::vec2(columns, rows) / 2.0F;
    nearness_.assign(static_cast<std::size_t>(columns) * rows, 0);
    glyphs_.assign(nearness_.size(), ' ');
    for (const glm::vec2 theta : thetas_) {
      for (const glm::vec2 phi : phis_) {
        const glm::vec3 point =
            turn * glm::vec3((2 + theta.x) * phi.x, theta.y, (2 + theta.x) * phi.y);
        const float nearness = 1 / (5 + point.z);
        const int x = static_cast<int>(centre.x + k1 * nearness * point.x);
        const int y = static_cast<int>(centre.y - k1 / 2 * nearness * point.y);
        if (x < 0 || x >= columns || y < 0 || y >= rows || nearness <= nearness_[y * columns + x])
          continue;
        nearness_[y * columns + x] = nearness;
        const float light = glm::dot(lamp, {theta.x * phi.x, theta.y, theta.x * phi.y});
        glyphs_[y * columns + x] = ".,-~:;=!*#$@"[std::clamp(static_cast<int>(12 * light), 0, 11)];
      }
    }
    screen = "\x1b[H";
    for (int y = 0; y < rows; ++y) screen.append(glyphs_, 1UL * y * columns, columns) += '\n';
  }

  std::string screen;

 private:
  static std::vector<glm::vec2> table(double step) {
    std::vector<glm::vec2> turns;
    for (int i = 0; i * step < 2 * std::numbers::pi; ++i)
      turns.emplace_back(std::cos(i * step), std::sin(i * step));
    return turns;
  }

  Size size_;
  std::vector<glm::vec2> thetas_, phis_;
  std::vector<float> nearness_;
  std::string glyphs_;
};

}  // namespace

void donut() {
  fmt::print("CPU a frame, ASCII without colour\n{:8} {:>15} {:>10} {:>7}\n", "", "point sampling",
             "ours", "ratio");
  for (const Size size : sizes) {
    PointSampler sampler(size);
    const Subject subject = donut_subject();
    const double baseline = cpu_per_frame(300, [&](int frame) { sampler.draw(frame); });
    const double ours =
        cpu_per_frame(3000, whole_frames(*subject.scene, {.depth = ColorDepth::none}, size));
    fmt::print("{:8} {:12.1f} us {:7.1f} us {:7.1f}\n", name_of(size), 1e6 * baseline, 1e6 * ours,
               baseline / ours);
  }
}

}  // namespace bench
