#include <set>

#include "cell3d/raster/shapes.hpp"
#include "raster/line.hpp"
#include "support/checks.hpp"

using namespace cell3d;
using testing::count_marks;
using testing::count_samples;

namespace {

const Viewport small_square{41, 41, 1};

ScreenPoint centre(double x, double y, double depth = 0) { return {x + 0.5, y + 0.5, depth}; }

Canvas line(const ScreenPoint& from, const ScreenPoint& to,
            const Viewport& viewport = small_square) {
  Canvas canvas(viewport);
  draw_line(canvas, from, to, [](double) { return white; });
  return canvas;
}

bool is_set(const Canvas& canvas, int x, int y) { return canvas.inks(y)[x] != 0; }

}  // namespace

TEST_CASE("lines have Bresenham's properties in every octant") {
  for (int dy = -20; dy <= 20; ++dy) {
    for (int dx = -20; dx <= 20; ++dx) {
      INFO(dx, ",", dy);
      const Canvas canvas = line(centre(20, 20), centre(20 + dx, 20 + dy));
      const int steps = std::max(std::abs(dx), std::abs(dy));
      CHECK((is_set(canvas, 20, 20) && is_set(canvas, 20 + dx, 20 + dy)));
      // One sample at each step of the longer axis, none over half a sample from the true line.
      std::set<int> majors;
      const int strays = count_samples(canvas, [&](int x, int y) {
        if (is_set(canvas, x, y)) majors.insert(std::abs(dx) == steps ? x : y);
        return is_set(canvas, x, y) && 2 * std::abs((x - 20) * dy - (y - 20) * dx) > steps;
      });
      CHECK(strays == 0);
      CHECK(count_marks(canvas) == steps + 1);
      CHECK(std::ssize(majors) == steps + 1);
      CHECK(testing::count_differences(canvas, line(centre(20 + dx, 20 + dy), centre(20, 20))) ==
            0);
    }
  }
}

TEST_CASE("a clipped line is the same line") {
  testing::Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    const auto place = [&] { return random.whole(0, 160 * 16 - 1) / 16.0; };
    const ScreenPoint from{place(), place()};
    const ScreenPoint to{place(), place()};
    const Canvas whole = line(from, to, {160, 160, 1});
    const Canvas part = line({from.x - 60, from.y - 60}, {to.x - 60, to.y - 60});
    CHECK(count_samples(part, [&](int x, int y) {
            return is_set(part, x, y) != is_set(whole, x + 60, y + 60);
          }) == 0);
  }
}

TEST_CASE("lines with far-off or undefined ends") {
  for (const double far : {1e3, 1e9, 1e13}) {
    const Canvas diagonal = line(centre(-far, -far), centre(far, far));
    CHECK(count_samples(diagonal,
                        [&](int x, int y) { return is_set(diagonal, x, y) != (x == y); }) == 0);
    CHECK(count_marks(line(centre(5, 7), centre(far * far, 7))) == 36);
    CHECK(count_marks(line(centre(-far, 0), centre(0, -far))) == 0);
  }
  CHECK(count_marks(line({NAN, 3}, {4, 5})) == 0);
}

TEST_CASE("depth and colour are graded along a line, and the nearer line wins") {
  Canvas canvas(small_square);
  draw_line(canvas, centre(0, 3, 10), centre(40, 3, 30),
            [](double share) { return mix(black, 0xc8, share); });
  CHECK(canvas.depths(3)[10] == doctest::Approx(15));
  CHECK(canvas.at(10, 3).color == 50);
  draw_line(canvas, centre(40, 3, 20), centre(0, 3, 20), [](double) { return white; });
  CHECK(canvas.at(19, 3).color != white);
  CHECK(canvas.at(21, 3).color == white);
}

TEST_CASE("a line's mark follows its slope") {
  const auto mark = [](int dx, int dy) {
    return line(centre(9, 9), centre(9 + dx, 9 + dy)).at(9, 9).mark;
  };
  CHECK(mark(0, 5) == Mark::line_steep);
  CHECK(mark(5, 5) == Mark::line_falling);
  CHECK(mark(5, -5) == Mark::line_rising);
  CHECK(mark(0, 0) == Mark::speck);
  CHECK(line({0, 3.1}, {9, 3.1}).at(4, 3).mark == Mark::line_top);
  CHECK(line({0, 3.9}, {9, 3.9}).at(4, 3).mark == Mark::line_bottom);
}

TEST_CASE("a floor that runs behind the eye fills the screen below the horizon, at true depths") {
  const Camera camera({40, 40, 1}, {}, {.distance = 2, .scale = 10});
  Canvas canvas(camera.viewport());
  const std::vector<Vec3> floor{{-999, -1, -999}, {999, -1, -999}, {999, -1, 999}, {-999, -1, 999}};
  draw_polygon(canvas, camera, floor, {});
  CHECK(count_samples(canvas, [&](int x, int y) { return is_set(canvas, x, y) != (y >= 20); }) ==
        0);
  CHECK(camera.unproject({7.5, 30.5, canvas.depths(30)[7]}).y == doctest::Approx(-1).epsilon(1e-3));

  draw_point(canvas, camera, {0, -2, 1}, {0xff0000});  // under the floor
  draw_point(canvas, camera, {0, 1, -3}, {0xff0000});  // behind the eye
  draw_point(canvas, camera, {0, -0.5, 0}, {0xff0000});
  CHECK(count_samples(canvas, [&](int x, int y) { return canvas.at(x, y).color == 0xff0000; }) ==
        1);
}
