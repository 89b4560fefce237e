#include "cell3d/scenes/depth_shading.hpp"

#include <fmt/format.h>

#include "support/checks.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

using namespace cell3d;

namespace {

// The luma along a row of a white surface whose depth, in samples, goes by the column.
std::vector<int> shaded_row(const std::function<double(int)>& depth_at, double free_slope) {
  const Viewport viewport{40, 5, 1};
  const Camera camera(viewport, {}, {.scale = 10});
  Canvas canvas(viewport);
  for (int y = 0; y < 5; ++y) {
    for (int x = 5; x < 35; ++x) {
      canvas.claim(x, y, depth_at(x) / 10);
      canvas.set(x, y, {});
    }
  }
  shade_by_depth(canvas, camera, free_slope);
  std::vector<int> lumas;
  for (int x = 0; x < 40; ++x) lumas.push_back(luma(canvas.at(x, 2).color));
  return lumas;
}

}  // namespace

TEST_CASE("only the far side of a step is darkened, and an outline against nothing is not") {
  const auto row = shaded_row([](int x) { return x < 20 ? 0 : 30; }, 1.5);
  for (int x = 5; x < 35; ++x) CHECK((x == 20 ? row[x] < 160 : row[x] == 255));
  CHECK(row[2] == 0);
}

TEST_CASE("a slope is darker the steeper it is, past the one that is free") {
  const auto luma_at_slope = [](double slope, double free) {
    return shaded_row([=](int x) { return slope * x; }, free)[20];
  };
  CHECK(luma_at_slope(1, 1.5) == 255);
  CHECK(luma_at_slope(1, 0) < 255);
  CHECK(luma_at_slope(4, 0) < luma_at_slope(1, 0));
}

TEST_CASE("a cloud of one colour shows its shape") {
  constexpr int count = 60'000;
  std::string ply = fmt::format(
      "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty "
      "float z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n",
      count);
  for (int i = 0; i < count; ++i) {  // a ball
    const double y = 2 * (i + 0.5) / count - 1, radius = std::sqrt(1 - y * y);
    ply += fmt::format("{:.4f} {:.4f} {:.4f} 220 60 40\n", radius * std::cos(2.39996 * i), y,
                       radius * std::sin(2.39996 * i));
  }
  const testing::Scratch scratch;
  const Frame frame = testing::picture_of("mesh-term " + scratch.write("ball.ply", ply));
  const testing::Patch ball = testing::drawn(frame);
  CHECK(red(testing::color_of(frame.at(ball.right - 2, 12))) <
        0.76 * red(testing::color_of(frame.at(40, 12))));
}
