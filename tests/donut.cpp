#include "cell3d/scenes/donut.hpp"

#include "support/checks.hpp"
#include "support/picture.hpp"

using namespace cell3d;

namespace {

struct Hit {
  double luminance;
  double clearance;  // how far the ray is from hitting, or missing, something else instead
  bool is_hit;
};

// Marches along the distance field in small steps. It shares no code with the renderer.
Hit march(const Donut::Shape& shape, double time, double zoom, Viewport screen, double column,
          double row) {
  const double outer = shape.r1 + shape.r2;
  const double k2 = shape.k2.value_or(5 * outer / 3);
  const double k1 =
      zoom * shape.k1.value_or(std::min<double>(screen.width, screen.height * screen.aspect) / 2 *
                               std::sqrt(k2 * k2 - outer * outer) / outer);
  const double a = glm::radians(shape.angle_a + 60 * time);
  const double b = glm::radians(shape.angle_b + 30 * time);
  const auto unturned = [&](const Vec3& v) {
    const double y = v.y * std::cos(b) - v.x * std::sin(b);
    return Vec3(v.x * std::cos(b) + v.y * std::sin(b), y * std::cos(a) + v.z * std::sin(a),
                v.z * std::cos(a) - y * std::sin(a));
  };
  const Vec3 eye = unturned({0, 0, -k2});
  const Vec3 way = unturned(glm::normalize(Vec3(
      (column - screen.width / 2.0) / k1, (screen.height / 2.0 - row) * screen.aspect / k1, 1)));

  double clearance = infinity;
  double before = infinity;
  for (double t = k2 - outer; t < k2 + outer;) {
    const Vec3 point = eye + way * t;
    const Vec3 from_core = point - glm::normalize(Vec3(point.x, 0, point.z)) * shape.r2;
    const double distance = glm::length(from_core) - shape.r1;
    if (distance < 1e-6) {
      const Vec3 normal = glm::normalize(from_core);
      return {glm::dot(normal, unturned({0, 1, -1})) / std::sqrt(2),
              std::min(clearance, shape.r1 * std::pow(glm::dot(normal, way), 2) / 2), true};
    }
    if (distance > before) clearance = std::min(clearance, before);
    before = distance;
    t += distance;
  }
  return {0, clearance, false};
}

void check_against_march(const Donut::Shape& shape, const Viewport& screen, double time,
                         double zoom = 1) {
  INFO(screen.width, "x", screen.height, " at ", time, " zoom ", zoom, " r1 ", shape.r1);
  Donut donut(shape);
  const Canvas canvas = testing::draw(donut, screen, {time, {.zoom = zoom}});
  int hits = 0;
  const int wrong = testing::count_samples(canvas, [&](int x, int y) {
    const Hit expected = march(shape, time, zoom, screen, x + 0.5, y + 0.5);
    if (expected.clearance < 2e-4) return false;  // a graze may go either way
    hits += expected.is_hit ? 1 : 0;
    if (expected.is_hit != (canvas.at(x, y).mark == Mark::surface)) return true;
    return expected.is_hit &&
           std::abs(canvas.at(x, y).light - std::max(expected.luminance, 0.0)) > 0.01;
  });
  CHECK(hits > 0);
  CHECK(wrong == 0);
}

}  // namespace

TEST_CASE("the donut has a ray-marched torus's silhouette and shade, and no holes") {
  for (const Viewport& screen : {Viewport{80, 24}, {200, 50}, {400, 100}, {37, 90, 1}}) {
    for (const double time : {0.0, 0.5, 2.0, 3.7, 8.1}) check_against_march({}, screen, time);
  }
  check_against_march({.angle_a = 0, .angle_b = 0}, {81, 25}, 0);
}

TEST_CASE("so it has zoomed in, and in other shapes") {
  for (const double zoom : {3.0, 50.0, 1e5})
    check_against_march({.angle_a = 60}, {120, 40}, 2, zoom);
  for (const double time : {0.0, 1.3, 2.0}) {
    check_against_march({.r1 = 0.25}, {200, 50}, time);
    check_against_march({.r1 = 2, .r2 = 1}, {120, 40}, time);
    check_against_march({.r2 = 0}, {120, 40}, time);
    check_against_march({.k1 = 30, .k2 = 3.05}, {120, 40}, time);
    check_against_march({.k2 = 1e5}, {120, 40}, time);
  }
}

TEST_CASE("a hair-thin donut is still a closed ring") {
  Donut donut({.r1 = 0.01, .angle_a = 90});
  const Canvas canvas = testing::draw(donut, {200, 50}, {});
  for (int y = 7; y < 43; ++y) {
    CHECK(std::any_of(canvas.inks(y), canvas.inks(y) + 100, std::identity()));
    CHECK(std::any_of(canvas.inks(y) + 100, canvas.inks(y) + 200, std::identity()));
  }
}

TEST_CASE("every instruction set draws the same donut") {
  Donut donut({});
  const Canvas expected = testing::draw(donut, {131, 47}, {1.7, {}});
  testing::on_every_target([&] {
    CHECK(testing::count_differences(testing::draw(donut, {131, 47}, {1.7, {}}), expected) == 0);
  });
}

TEST_CASE("the first pose is bright, and shows the hole") {
  Donut donut({});
  const Canvas canvas = testing::draw(donut, {80, 24}, {});
  const int bright = testing::count_samples(
      canvas, [&](int x, int y) { return canvas.inks(y)[x] != 0 && canvas.lights(y)[x] > 0.5; });
  CHECK(bright > 0.7 * testing::count_marks(canvas));
  CHECK((canvas.inks(11)[40] == 0 && canvas.inks(11)[28] != 0 && canvas.inks(11)[52] != 0));
}

TEST_CASE(
    "on a light background it has no faint glyphs, and its lit side has the lighter colours") {
  const Frame on_dark = testing::picture_of("donut --background dark");
  const Frame frame = testing::picture_of("donut --background light");
  CHECK(testing::lettered(frame, U".,-~:").count == 0);
  const auto where_dark_has = [&](char32_t glyph) {
    return testing::patch_where(
        frame, [&](const Cell&, int x, int y) { return on_dark.at(x, y).glyph == glyph; });
  };
  CHECK(where_dark_has(U'@').luma > where_dark_has(U'.').luma + 50);
}

TEST_CASE("in blocks it has pink icing with a highlight on top, and a golden crust beneath") {
  const auto count = [](const std::string& pose, const auto& is_wanted) {
    const Frame frame = testing::picture_of("donut --glyphs blocks --angle-a " + pose);
    return testing::patch_where(frame, [&](const Cell& cell, int,
                                           int) { return is_wanted(testing::color_of(cell)); })
        .count;
  };
  const auto is_pink = [](Rgb c) { return red(c) > 150 && blue(c) > green(c) + 15; };
  const auto is_golden = [](Rgb c) { return red(c) > green(c) + 25 && green(c) > blue(c) + 25; };
  CHECK(count("-65", is_pink) > 250);
  CHECK(count("-65", [](Rgb c) { return luma(c) > 225; }) > 5);
  CHECK(count("115", is_pink) < 20);
  CHECK(count("115", is_golden) > 400);
}
