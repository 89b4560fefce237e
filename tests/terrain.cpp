#include "cell3d/scenes/terrain.hpp"

#include <numbers>

#include "cell3d/heightmap/read.hpp"
#include "cell3d/scenes/timeline.hpp"
#include "heightmap/lattice.hpp"
#include "heightmap/survey.hpp"
#include "support/checks.hpp"

using namespace cell3d;
using testing::count_marks;
using testing::count_samples;
using testing::draw;
using Projection = Terrain::Projection;

namespace {

const Viewport braille = Style{Glyphs::braille}.viewport({80, 23});

double hills(int column, int row) { return 10 * std::sin(column / 90.0) * std::cos(row / 70.0); }

// A flat map's corners are 1 from its centre, and the middle of its heights is at y = 0.
ScreenPoint where(const Terrain& terrain, const Shot& shot, int column, int row,
                  const Viewport& screen = braille) {
  const Heightmap& map = terrain.map();
  const Vec2 half = Vec2(map.columns - 1, map.row_count() - 1) / 2.0;
  const double share = (map.rows[row].height(column) - map.statistics.min) /
                       (map.statistics.max - map.statistics.min);
  const double span =
      terrain.settings.z_scale * terrain.relief().tallness * 2 * std::max(half.x, half.y);
  return aim(terrain, screen, shot)
      .project(Vec3(column - half.x, (share - 0.5) * span, half.y - row) / glm::length(half));
}

bool has_near(const Canvas& canvas, const ScreenPoint& point, double reach,
              std::optional<Rgb> color = {}) {
  return count_samples(canvas, [&](int x, int y) {
           return canvas.inks(y)[x] != 0 &&
                  std::hypot(x + 0.5 - point.x, y + 0.5 - point.y) <= reach &&
                  (!color || canvas.at(x, y).color == color);
         }) > 0;
}

}  // namespace

TEST_CASE("from above a map reads as its file does, and isometric has its first point on top") {
  Terrain terrain(parse_heightmap("0,0xff0000 0 0,0x00ff00\n0 0 0\n0,0x0000ff 0 0\n", "corners"));
  CHECK(has_near(draw(terrain, braille, {0, terrain.home()}), {80, 0}, 3, 0xff0000));
  terrain.settings.projection = Projection::parallel;
  const Canvas above = draw(terrain, {93, 93, 1}, {0, terrain.home()});
  CHECK(above.at(0, 0).color == 0xff0000);
  CHECK(above.at(92, 0).color == 0x00ff00);
  CHECK(above.at(0, 92).color == 0x0000ff);
}

TEST_CASE("hidden-line removal takes nothing from ground that is all in sight") {
  Terrain bowl(make_heightmap(
      12, 12, [](int x, int y) { return std::pow(x - 5.5, 2) + std::pow(y - 5.5, 2); }));
  bowl.settings.z_scale = 0.5;
  for (int yaw = 0; yaw < 360; yaw += 17) {
    const Shot shot{0, {1.0 * yaw, 35.0 + yaw / 9.0}};
    bowl.settings.projection = yaw % 2 == 0 ? Projection::perspective : Projection::isometric;
    bowl.settings.show_hidden = true;
    const int all = count_marks(draw(bowl, braille, shot));
    bowl.settings.show_hidden = false;
    CHECK(count_marks(draw(bowl, braille, shot)) == all);
  }
}

TEST_CASE("a wall hides the lines behind it") {
  Heightmap map = make_heightmap(9, 9, [](int, int row) { return row == 7 ? 1 : 0; });
  map.rows[5].colors.assign(9, 0xff0000);
  map.statistics.colored = 9;
  Terrain terrain(std::move(map));
  terrain.settings.z_scale = 3;
  const Shot shot{0, {0, 20}};
  CHECK(!has_near(draw(terrain, braille, shot), where(terrain, shot, 4, 5), 30, 0xff0000));
  terrain.settings.show_hidden = true;
  CHECK(has_near(draw(terrain, braille, shot), where(terrain, shot, 4, 5), 1, 0xff0000));
}

TEST_CASE("thinning avoids a blob, and keeps the edges and a lone peak and pit") {
  const Palette palette("land-sea", {.glyphs = Glyphs::blocks});
  testing::Random random(9);
  for (int trial = 0; trial < 6; ++trial) {
    const glm::ivec2 peak{random.whole(0, 1200), random.whole(0, 900)};
    const glm::ivec2 pit{random.whole(100, 1100), random.whole(100, 800)};
    Terrain terrain(make_heightmap(1201, 901, [&](int x, int y) {
      return glm::ivec2(x, y) == peak ? 100 : glm::ivec2(x, y) == pit ? -100 : hills(x, y);
    }));
    terrain.settings.surface = static_cast<Terrain::Surface>(trial % 2);
    const Shot shot{0, terrain.home()};
    const Canvas canvas = draw(terrain, braille, shot);
    CHECK(has_near(canvas, where(terrain, shot, peak.x, peak.y), 4, palette.at(1)));
    for (const int column : {0, 1200}) {
      for (const int row : {0, 900}) CHECK(has_near(canvas, where(terrain, shot, column, row), 2));
    }
    terrain.settings.projection = Projection::parallel;
    const Shot above{0, terrain.home()};
    const Canvas plan = draw(terrain, braille, above);
    CHECK(has_near(plan, where(terrain, above, pit.x, pit.y), 4, palette.at(0)));
    if (trial % 2 == 0) CHECK(count_marks(plan) < 0.45 * 122 * 92);
  }
}

TEST_CASE("a peak and a pit in one block both survive, at every stride") {
  const Heightmap map = make_heightmap(500, 500, [](int x, int y) {
    return y != 240 ? 0 : x == 240 ? 7 : x == 241 ? -9 : 0;
  });
  const Pyramid pyramid(map);
  for (int stride = 2; stride < 200; stride = Pyramid::stride_at_least(stride + 1)) {
    Lattice lattice(map, pyramid, stride, false);
    const int at = 240 / stride;
    constexpr int side = Lattice::patch_side;
    const Lattice::Patch& patch = *lattice.patches(std::array{glm::ivec2(at / side)}, 0)[0];
    const Lattice::Vertex& vertex = patch.vertices[at % side * patch.columns + at % side];
    CHECK(vertex.high == 7);
    CHECK(vertex.low == -9);
  }
}

TEST_CASE("a pyramid's blocks have the least, the greatest and the mean of their points") {
  testing::Random random(10);
  const Heightmap map = make_heightmap(
      211, 157, [&](int, int) { return random.chance(0.1) ? NAN : random.real(-9, 9); });
  const Pyramid pyramid(map);
  for (int stride = 2; stride < 600; stride = Pyramid::stride_at_least(stride + 1)) {
    const int i = 210 / stride;  // a block that the map's edge cuts
    std::vector<double> values;
    for (int row = 0; row < std::min(stride, 157); ++row) {
      for (int column = i * stride; column < 211; ++column)
        values.push_back(map.rows[row].height(column));
    }
    HeightStatistics expected;
    for (const double value : values) {
      if (!std::isnan(value)) expected.add(value);
    }
    const Summary block = pyramid.block(i, 0, stride);
    CHECK(block.min == expected.min);
    CHECK(block.max == expected.max);
    CHECK(block.mean == doctest::Approx(expected.sum / static_cast<double>(expected.count)));
  }
}

TEST_CASE("a turning map keeps its scale, its detail and its place on the screen") {
  Terrain terrain(make_heightmap(700, 300, hills));
  const Timeline spin{.view = terrain.home(), .spins = true};
  const Timeline from_above{.view = {.pitch = 90}, .spins = true};
  const double scale = aim(terrain, braille, spin.at(0)).scale();
  for (int step = 0; step < 24; ++step) {
    const Shot shot = spin.at(step / 2.0);
    CHECK(aim(terrain, braille, shot).scale() == scale);
    const ScreenPoint corner = where(terrain, shot, 699, 299);
    CHECK(Canvas(braille).contains(corner.x, corner.y));
    // From straight above, a quarter turn shows the very same lines, turned.
    const Canvas before = draw(terrain, {151, 151, 1}, from_above.at(step / 2.0 + 0.1));
    const Canvas after = draw(terrain, {151, 151, 1}, from_above.at(step / 2.0 + 3.1));
    CHECK(count_samples(before, [&](int x, int y) {
            return (before.inks(y)[x] == 0) != (after.inks(150 - x)[y] == 0);
          }) < count_marks(before) / 20);
  }
}

TEST_CASE("culling leaves no gap, however far in and wherever") {
  Terrain terrain(make_heightmap(1500, 750, hills));
  terrain.settings.surface = Terrain::Surface::solid;
  testing::Random random(11);
  for (int trial = 0; trial < 60; ++trial) {
    terrain.settings.projection = static_cast<Projection>(trial % 4);
    const View view{random.real(0, 360),
                    random.real(50, 90),
                    random.real(0, 360),
                    std::pow(10, random.real(1.2, 4)),
                    {random.real(-0.1, 0.1), random.real(-0.1, 0.1)}};
    CHECK(count_marks(draw(terrain, {80, 48, 1}, {0, view})) == 80 * 48);
  }
}

TEST_CASE("a globe is a whole disc, with no seam and no hole at a pole") {
  Terrain terrain(make_heightmap(400, 200, [](int x, int y) { return x + y; }));
  terrain.settings = {Projection::globe, Terrain::Surface::solid};
  for (const View view : {View{180}, {10, 90}, {77, -60}}) {
    const Canvas canvas = draw(terrain, {100, 100, 1}, {0, view});
    CHECK(count_samples(canvas, [&](int x, int y) {
            return std::hypot(x - 49.5, y - 49.5) < 45 && canvas.inks(y)[x] == 0;
          }) == 0);
    CHECK(count_marks(canvas) < std::numbers::pi * 51 * 51);
  }
}

TEST_CASE("zoomed in, a click finds each single point") {
  Terrain terrain(make_heightmap(
      2001, 2001, [](int x, int y) { return hills(x, y) + (x * 7 + y * 3) % 5 * 0.01; }));
  const Shot shot{0, {20, 70, 0, 300}};
  const Canvas canvas = draw(terrain, braille, shot);
  const Camera camera = terrain.camera(braille, shot);
  const auto middle = terrain.pick(canvas, camera, {80, 46}).value_or(MapPoint{9, 9, 0});
  for (int offset = -2; offset <= 2; ++offset) {
    const ScreenPoint seen = where(terrain, shot, middle.column + offset, middle.row - offset);
    const auto point = terrain.pick(canvas, camera, {seen.x + 1, seen.y - 1}).value_or(MapPoint{});
    CHECK(point.column == middle.column + offset);
    CHECK(point.row == middle.row - offset);
    CHECK(point.height == terrain.map().rows[point.row].height(point.column));
  }
  const Shot whole{0, terrain.home()};
  CHECK(!terrain.pick(draw(terrain, braille, whole), terrain.camera(braille, whole), {1, 1}));
}

TEST_CASE("real peaks are not cut off, however far they stand above the noise") {
  testing::Random random(17);
  Terrain terrain(make_heightmap(61, 21, [&](int x, int y) {
    return y != 10 ? random.real(0, 3) : x == 15 ? 60'000 : x == 45 ? 20'000 : 0;
  }));
  const Canvas side = draw(terrain, {244, 200, 1}, {0, {}});
  const auto top_of = [&](int from, int to) {
    int y = 0;
    while (std::none_of(side.inks(y) + from, side.inks(y) + to, std::identity())) ++y;
    return y;
  };
  const int floor = top_of(0, 20);
  CHECK(1.0 * (floor - top_of(0, 122)) / (floor - top_of(122, 244)) ==
        doctest::Approx(3).epsilon(0.25));
}

TEST_CASE("the smallest, thinnest and emptiest maps are drawn in every view and size") {
  std::string long_row;
  for (int i = 0; i < 3000; ++i) long_row += std::to_string(i % 7) + " ";
  const std::string two_rows = long_row + "\n" + long_row;
  for (const std::string& text : std::vector<std::string>{"5", "0 0 0", "1\n2\n3", "0 0\n0 0",
                                                          "1 nan\nnan 2", long_row, two_rows}) {
    Terrain terrain(parse_heightmap(text, "odd"));
    for (int i = 0; i < 8; ++i) {
      INFO(text.substr(0, 12), " in view ", i);
      terrain.settings = {static_cast<Projection>(i % 4), static_cast<Terrain::Surface>(i / 4)};
      CHECK(count_marks(draw(terrain, braille, {0, terrain.home()})) > 0);
      CHECK_NOTHROW(draw(terrain, {1, 1}, {.view = terrain.home(), .circles = true}));
    }
  }
}

TEST_CASE("heights in memory make a map as they are, in any layout") {
  const std::vector<float> values{1, 2, -9999, 4, hole, 6};
  const Heightmap by_rows = make_heightmap(std::mdspan(values.data(), 2, 3));
  CHECK((by_rows.columns == 3 && by_rows.rows[0].height(2) == -9999));
  CHECK((by_rows.statistics.count == 5 && std::isnan(by_rows.rows[1].height(1))));
  using ByColumns = std::mdspan<const float, std::dextents<int, 2>, std::layout_left>;
  CHECK(make_heightmap(ByColumns(values.data(), 2, 3)).rows[1].height(0) == 2);
  CHECK_THROWS_WITH(make_heightmap(70'000, 1, hills), doctest::Contains("limit"));
}

TEST_CASE("zoomed in, a large map has a line for every row and column again") {
  Terrain terrain(make_heightmap(801, 801, [](int, int) { return 0.0; }));
  terrain.settings = {Projection::parallel, Terrain::Surface::wire};
  // 800 steps span 100 samples at zoom 1, so at zoom 80 they are 10 samples apart.
  const Canvas canvas = draw(terrain, {101, 101, 1}, {0, {.pitch = 90, .zoom = 80}});
  CHECK(count_samples(canvas, [&](int x, int y) { return y == 55 && canvas.inks(y)[x] != 0; }) ==
        doctest::Approx(11).epsilon(0.1));
}
