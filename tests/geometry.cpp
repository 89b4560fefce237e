#include "cell3d/geometry/camera.hpp"
#include "support/checks.hpp"

using namespace cell3d;
using doctest::Approx;

namespace {

bool near(const Vec3& a, const Vec3& b) { return glm::distance(a, b) < 1e-9; }

View any_view(testing::Random& random) {
  return {random.real(-180, 180), random.real(-180, 180), random.real(-180, 180)};
}

}  // namespace

TEST_CASE("rotations turn the axes as documented") {
  CHECK(near(rotation_x(90) * Vec3(0, 1, 0), {0, 0, 1}));
  CHECK(near(rotation_y(90) * Vec3(0, 0, 1), {1, 0, 0}));
  CHECK(near(rotation_z(90) * Vec3(1, 0, 0), {0, 1, 0}));
  CHECK(near(View{.pitch = 90}.eye_from_world() * Vec3(0, 1, 0), {0, 0, -1}));  // up is nearer
}

TEST_CASE("angles stay exact after years") {
  CHECK(angle_at(12e9 + 3, 12) == 90);
  CHECK(angle_at(-3, 12) == 270);
}

TEST_CASE("projection gives hand-derived values") {
  const Viewport screen{80, 24, 2};
  // K1 = 30, K2 = 5: column = 40 + 30·2/(5 + 1), row = 12 − 30·1/(5 + 1)/2.
  const ScreenPoint perspective = Camera(screen, {}, {5, 30.0 / 5}).project({2, 1, 1});
  CHECK(perspective.x == Approx(50));
  CHECK(perspective.y == Approx(9.5));
  CHECK(perspective.depth == Approx(1 / 1.2));

  const ScreenPoint parallel =
      Camera(screen, {.zoom = 2, .pan = {1, 0}}, {.scale = 6}).project({2, 1, 100});
  CHECK(parallel.x == Approx(52));
  CHECK(parallel.y == Approx(6));

  // Isometric: the three axes are equally long, and x falls to the right at 30°.
  const Camera isometric({0, 0, 1}, {45, 35.26439}, {});
  const double length = std::sqrt(2.0 / 3);
  CHECK(isometric.project({1, 0, 0}).x == Approx(length * std::sqrt(3) / 2));
  CHECK(isometric.project({1, 0, 0}).y == Approx(length / 2));
  CHECK(isometric.project({0, 1, 0}).y == Approx(-length));
}

TEST_CASE("rays and unprojection undo the projection") {
  testing::Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    View view = any_view(random);
    view.zoom = random.real(0.5, 9);
    view.pan = {random.real(-1, 1), random.real(-1, 1)};
    const Camera camera({90, 40, 2.1}, view, {trial % 2 == 0 ? 6 : infinity, 11, {0.2, -0.3}},
                        rotation_x(trial));
    const Vec3 point(random.real(-2, 2), random.real(-2, 2), random.real(-2, 2));
    CHECK(near(camera.unproject(camera.project(point)), point));
  }
}

TEST_CASE("clipping keeps what is in front of the eye") {
  const Camera camera({80, 24}, {}, {.distance = 4});
  CHECK(!camera.clip({0, 0, -5}, {1, 1, -9}));
  const auto part = camera.clip({0, 0, 0}, {8, 0, -8}).value_or(std::pair<Vec3, Vec3>());
  CHECK(near(part.second, Vec3(4, 0, -4) * (1 - Camera::near_w)));
}

TEST_CASE("a fitted sphere touches the screen's edges, and its window holds it") {
  const Viewport screen{200, 50, 2};
  const Lens lens = fit_sphere(screen, 3, 5);
  // The sight line touches the sphere at (0, 2.4, −1.8): a 3-4-5 triangle.
  CHECK(Camera(screen, {}, lens).project({0, 2.4, -1.8}).y == Approx(0));

  testing::Random random(2);
  const Camera camera(screen, {30, 20, 10, 1, {1, 0.5}}, lens);
  const Camera::Bounds window = camera.window({1, 0, 1}, 0.8);
  CHECK(window.right - window.left < 30);
  for (int trial = 0; trial < 500; ++trial) {
    const ScreenPoint seen =
        camera.project(Vec3(1, 0, 1) + any_view(random).eye_from_world()[0] * 0.8);
    CHECK((seen.x >= window.left && seen.x < window.right && seen.y >= window.top &&
           seen.y < window.bottom));
  }
}

TEST_CASE("fitted points fill the screen one way and stay on it the other") {
  testing::Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const Viewport screen{random.whole(2, 300), random.whole(2, 100), random.real(1, 2.4)};
    const View view = any_view(random);
    std::vector<Vec3> points(9);
    for (Vec3& point : points) point = {random.real(-1, 1), random.real(0, 1), random.real(-1, 1)};
    const Camera camera(screen, view,
                        fit_points(screen, view, points, trial % 2 == 0 ? 4 : infinity));
    double margin = infinity;
    for (const Vec3& point : points) {
      const auto [x, y, depth] = camera.project(point);
      margin = std::min({margin, x, y, screen.width - x, screen.height - y});
    }
    CHECK(margin == Approx(0.5));
  }
}
