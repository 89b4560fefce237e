// The mesh path against a ray caster that shares no code with it.
#include "cell3d/raster/mesh.hpp"

#include <numbers>

#include "cell3d/scenes/model.hpp"
#include "support/checks.hpp"

using namespace cell3d;
using testing::count_samples;

namespace {

constexpr int side = 61;
constexpr double eye_distance = 3;
constexpr double focal_length = 45;
const Camera near_camera({side, side, 1}, {}, {eye_distance, focal_length / eye_distance});

struct Cast {
  int triangle = -1;
  Vec3 weights{};
  double distance = infinity;
  bool is_clockwise = false;
  bool is_close_call = false;
};

// Möller and Trumbore's way, for the eye at (0, 0, -3) that looks along z.
Cast cast(const Mesh& mesh, double x, double y) {
  const Vec3 eye(0, 0, -eye_distance);
  const Vec3 way((x + 0.5 - side / 2.0) / focal_length, (side / 2.0 - y - 0.5) / focal_length, 1);
  Cast nearest;
  bool is_close_call = false;
  for (int i = 0; i < std::ssize(mesh.triangles); ++i) {
    const auto corner = [&](int k) {
      return mesh.origin + Vec3(mesh.positions[mesh.triangles[i][k]]);
    };
    const Vec3 ab = corner(1) - corner(0), ac = corner(2) - corner(0), from = eye - corner(0);
    const double volume = glm::dot(glm::cross(way, ac), ab);
    const double u = glm::dot(glm::cross(way, ac), from) / volume;
    const double v = glm::dot(glm::cross(from, ab), way) / volume;
    const double distance = glm::dot(glm::cross(from, ab), ac) / volume;
    const double inset = std::min({u, v, 1 - u - v});
    if (inset < -1e-3 || distance < 0) continue;
    is_close_call |=
        inset < 1e-3 || distance < 0.01 || std::abs(distance - nearest.distance) < 0.01;
    if (inset >= 0 && distance < nearest.distance)
      nearest = {i, {1 - u - v, u, v}, distance, volume > 0};
  }
  nearest.is_close_call = is_close_call;
  return nearest;
}

Mesh scattered(testing::Random& random, double reach) {
  Mesh mesh{.origin = {0.3, -0.2, 0.1}};
  for (unsigned i = 0; i < 24; ++i) {
    mesh.positions.emplace_back(random.real(-reach, reach), random.real(-reach, reach),
                                random.real(-reach, reach));
    if (i % 3 == 2) mesh.triangles.emplace_back(i - 2, i - 1, i);
  }
  return mesh;
}

// A closed, bumpy ball.
Mesh ball(testing::Random& random, unsigned bands, double radius, const Vec3& centre) {
  Mesh mesh{.origin = centre};
  for (unsigned j = 0; j <= bands; ++j) {
    for (unsigned i = 0; i < bands; ++i) {
      const Vec2 angles = std::numbers::pi * Vec2(2.0 * i / bands, 1.0 * j / bands);
      const bool is_pole = j % bands == 0;
      const double wide = is_pole ? 0 : std::sin(angles.y) * random.real(0.98, 1.02);
      mesh.positions.emplace_back(
          radius * Vec3(wide * std::cos(angles.x), std::cos(angles.y), wide * std::sin(angles.x)));
      if (j == bands) continue;
      const unsigned here = j * bands + i, next = j * bands + (i + 1) % bands;
      mesh.triangles.insert(mesh.triangles.end(),
                            {{here, next, next + bands}, {here, next + bands, here + bands}});
    }
  }
  return mesh;
}

}  // namespace

TEST_CASE(
    "each sample has a ray caster's triangle, weights and depth, also where they pass the eye") {
  testing::Random random(20);
  MeshRaster raster;
  int hits = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Mesh mesh = scattered(random, trial % 2 == 0 ? 2 : 7);
    Canvas canvas(near_camera.viewport());
    raster.draw(canvas, near_camera, mesh);
    const int wrong = count_samples(canvas, [&](int x, int y) {
      const Cast expected = cast(mesh, x, y);
      const auto hit = raster.at(x, y);
      if (expected.is_close_call) return false;
      if (!hit) return expected.triangle >= 0;
      ++hits;
      const double z = expected.distance - eye_distance;
      const double depth = z / (1 + z / eye_distance);
      return static_cast<int>(hit->triangle) != expected.triangle ||
             hit->is_clockwise != expected.is_clockwise ||
             glm::distance(Vec3(hit->weights), expected.weights) > 2e-3 ||
             std::abs(canvas.depths(y)[x] - depth) > 5e-3 * (1 + std::abs(depth));
    });
    CHECK(wrong == 0);
  }
  CHECK(hits > 50'000);
}

TEST_CASE("a canvas that threads share is filled and shaded like a small one") {
  constexpr int finer = 13;
  const Camera large({side * finer, side * finer, 1}, {},
                     {eye_distance, finer * focal_length / eye_distance});
  testing::Random random(22);
  const Mesh mesh = ball(random, 3, 20, {0.4, 0.2, 0});
  Canvas canvas(large.viewport());
  MeshRaster raster;
  raster.draw(canvas, large, mesh);
  raster.shade(canvas, [](const MeshRaster::Hit& hit) { return Sample{hit.triangle}; });
  CHECK(count_samples(canvas, [&](int x, int y) {
          if (canvas.at(x, y).mark == Mark::empty) return true;
          if ((x + y) % 23 != 0) return false;
          const Cast expected = cast(mesh, (x + 0.5) / finer - 0.5, (y + 0.5) / finer - 0.5);
          return !expected.is_close_call &&
                 static_cast<int>(canvas.at(x, y).color) != expected.triangle;
        }) == 0);
}

TEST_CASE("from inside a closed mesh, no sample falls between its triangles") {
  testing::Random random(21);
  MeshRaster raster;
  for (const unsigned bands : {3, 4, 8, 50, 300}) {
    for (int trial = 0; trial < 8; ++trial) {
      const Vec3 centre =
          trial == 0 ? Vec3(0) : Vec3(random.real(-1, 1), random.real(-1, 1), random.real(-1, 1));
      Canvas canvas(near_camera.viewport());
      const Mesh mesh = ball(random, bands, 20, centre);
      raster.draw(canvas, near_camera, mesh);
      CHECK(count_samples(canvas, [&](int x, int y) { return !raster.at(x, y); }) == 0);
    }
  }
}

TEST_CASE("a one-sided mesh loses the faces that are turned away") {
  MeshRaster raster;
  Mesh mesh{.positions = {{0, 1, 0}, {1, -1, 0}, {-1, -1, 0}}, .is_one_sided = true};
  for (const glm::uvec3 corners : {glm::uvec3(0, 1, 2), {0, 2, 1}}) {
    Canvas canvas(near_camera.viewport());
    mesh.triangles = {corners};
    raster.draw(canvas, near_camera, mesh);
    CHECK(raster.at(30, 30).has_value() == (corners.y == 1));
  }
}

TEST_CASE("every instruction set draws the same mesh") {
  testing::Random random(22);
  for (const Mesh& mesh : {scattered(random, 7), ball(random, 90, 1.5, Vec3(0))}) {
    const auto drawn = [&] {
      Canvas canvas(near_camera.viewport());
      MeshRaster raster;
      raster.draw(canvas, near_camera, mesh);
      raster.shade(canvas,
                   [](const MeshRaster::Hit& hit) { return Sample{hit.triangle, hit.weights.x}; });
      return canvas;
    };
    const Canvas expected = drawn();
    CHECK(testing::count_marks(expected) > 1000);
    testing::on_every_target([&] { CHECK(testing::count_differences(drawn(), expected) == 0); });
  }
}

TEST_CASE("through a wide lens, a face is lit on the side that shows") {
  // Far to the left of the eye, this wall shows the side that faces right, towards the weak lamp,
  // though that side also faces away.
  const Camera wide({side, side, 1}, {}, {eye_distance, 3});
  const Model wall{
      .mesh = {.positions = {{-6, -2, 0}, {-5, 0, -1.5}, {-6, 2, 0}}, .triangles = {{0, 1, 2}}}};
  Canvas canvas(wide.viewport());
  draw_model(canvas, wide, wall, Palette("grey", {}));
  const ScreenPoint seen = wide.project({-5.7, 0, -0.45});
  const Sample sample = canvas.at(static_cast<int>(seen.x), static_cast<int>(seen.y));
  CHECK(sample.mark == Mark::surface);
  CHECK(sample.light < 0.2);
}

TEST_CASE("normals are smooth round a can's side and sharp at its rim, however it is wound") {
  testing::Random random(23);
  Mesh can{.positions = {{0, 1, 0}}};
  constexpr unsigned sides = 16;
  for (unsigned i = 0; i < sides; ++i) {
    const glm::vec3 way(rotation_y(360.0 * i / sides) * Vec3(1, 0, 0));
    can.positions.insert(can.positions.end(), {way + glm::vec3(0, 1, 0), way});
    const unsigned top = 1 + 2 * i, next = 1 + 2 * ((i + 1) % sides);
    can.triangles.insert(can.triangles.end(),
                         {{0, top, next}, {top, top + 1, next}, {next, top + 1, next + 1}});
  }
  for (glm::uvec3& triangle : can.triangles) {
    if (random.chance(0.5)) std::swap(triangle.x, triangle.y);
  }
  const std::vector<glm::vec3> normals = smooth_normals(can);
  for (unsigned corner = 0; corner < normals.size(); ++corner) {
    const glm::vec3 at = can.positions[can.triangles[corner / 3][corner % 3]];
    const glm::vec3 expected = corner / 3 % 3 == 0 ? glm::vec3(0, 1, 0) : at * glm::vec3(1, 0, 1);
    CHECK(std::abs(glm::dot(normals[corner], expected)) == doctest::Approx(1).epsilon(1e-5));
  }
}

TEST_CASE("a model is lit from the upper left, the same from both sides") {
  testing::Random random(24);
  Model model{ball(random, 24, 1, Vec3(0))};
  model.normals = smooth_normals(model.mesh);
  const auto lit = [&] {
    Canvas canvas(near_camera.viewport());
    draw_model(canvas, near_camera, model, Palette("grey", {}));
    return canvas;
  };
  const Canvas outside = lit();
  CHECK(outside.at(23, 23).light > outside.at(37, 37).light + 0.5);
  for (glm::uvec3& triangle : model.mesh.triangles) std::swap(triangle.x, triangle.y);
  model.normals = smooth_normals(model.mesh);
  const Canvas inside_out = lit();
  CHECK(count_samples(outside, [&](int x, int y) {
          return outside.inks(y)[x] != 0 &&
                 std::abs(outside.at(x, y).light - inside_out.at(x, y).light) > 0.01;
        }) < 5);
}

TEST_CASE("a texture shows on a mesh that has no colours of its own") {
  const Texture green{1, 1, {0x00ff00}};
  const Model model{
      .mesh = {.positions = {{0, 1, 0}, {1, -1, 0}, {-1, -1, 0}}, .triangles = {{0, 1, 2}}},
      .uvs = {{0, 0}, {0, 0}, {0, 0}},
      .textures = {&green}};
  Canvas canvas(near_camera.viewport());
  draw_model(canvas, near_camera, model, Palette("grey", {}));
  const Rgb shown = canvas.at(side / 2, side / 2).color;
  CHECK(cell3d::green(shown) > 3 * std::max(red(shown), blue(shown)));
}
