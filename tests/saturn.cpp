// Saturn's picture: what hides and shadows what, and how it looks in cells.
#include "cell3d/scenes/saturn.hpp"

#include <numbers>
#include <numeric>
#include <ranges>

#include "cell3d/scenes/renderer.hpp"
#include "scenes/saturn/painters.hpp"
#include "support/checks.hpp"
#include "support/picture.hpp"
#include "support/rings.hpp"

using namespace cell3d;
using namespace cell3d::saturn;
using doctest::Approx;
using testing::count_samples;
using testing::radius_in_km, testing::radius_km;

namespace {

const Viewport square_samples{240, 160, 1};

struct Picture {
  Canvas canvas;
  Camera camera;

  [[nodiscard]] Sample at(const Vec3& point) const {
    const ScreenPoint seen = camera.project(point);
    REQUIRE(canvas.contains(seen.x, seen.y));
    return canvas.at(static_cast<int>(seen.x), static_cast<int>(seen.y));
  }
};

Picture picture(const View& view, Saturn::Settings settings = {.particles = 2'000'000},
                double time = 0) {
  Saturn saturn;
  saturn.settings = settings;
  saturn.settings.stars = false;
  return {testing::draw(saturn, square_samples, {time, view}),
          saturn.camera(square_samples, {time, view})};
}

}  // namespace

TEST_CASE("the planet hides the far rings, the B ring hides the planet, and the C ring does not") {
  const Picture above = picture({.pitch = 24});
  CHECK(above.at({0, 0, 1.7}).mark == Mark::surface);
  CHECK(above.at({0, 0, -1.7}).mark == Mark::particle);
  CHECK(above.at({0, 0, -1.4}).mark == Mark::surface);
  CHECK(picture({.pitch = 24}, {.particles = 0}).at({0, 0, -1.7}).mark == Mark::surface);

  const Picture edge_on = picture({});
  for (const double x : {-2.0, -1.1, 0.0, 0.5, 2.0})
    CHECK(edge_on.at({x, 0, 0}).mark == Mark::particle);
  CHECK(edge_on.at({0, 0.88, 0}).mark == Mark::surface);  // flattened to 0.902
  CHECK(edge_on.at({0, 0.93, 0}).mark == Mark::empty);
}

TEST_CASE("Titan passes in front of the planet and behind it") {
  const auto depth_at_titan = [](double degrees) {
    const Vec3 titan = titan_position(System::of(Saturn::Rings::real), degrees);
    const Picture seen = picture({.pitch = 24}, {.particles = 0}, degrees / 360 * 24);
    const ScreenPoint point = seen.camera.project(titan);
    const double depth = seen.canvas.depths(static_cast<int>(point.y))[static_cast<int>(point.x)];
    CHECK(std::abs(point.x - seen.camera.project(Vec3(0)).x) < 0.3 * seen.camera.scale());
    return glm::distance(seen.camera.unproject({point.x, point.y, depth}), titan);
  };
  CHECK(depth_at_titan(85) == Approx(titan_radius).epsilon(0.02));
  CHECK(depth_at_titan(265) > 2);
}

TEST_CASE("the planet shadows the rings, and the rings the planet") {
  const Saturn::Settings sunny{.particles = 2'000'000, .shadows = false};
  const Vec3 away = -glm::normalize(to_sun * Vec3(1, 0, 1));
  const Picture top = picture({.pitch = 90});
  CHECK(top.at(away * 1.7).light < 0.2 * top.at(away * -1.7).light);
  CHECK(picture({.pitch = 90}, sunny).at(away * 1.7).light > 0.7 * top.at(away * -1.7).light);

  // Towards the sun from 40° south on the noon meridian, the ring plane is met in the B ring.
  const Vec3 south = -away * std::cos(0.7) - Vec3(0, 0.902 * std::sin(0.7), 0);
  CHECK(picture({.pitch = -5}).at(south).light <
        0.2 * picture({.pitch = -5}, sunny).at(south).light);
  const Vec3 north = south * Vec3(1, -1, 1);
  CHECK(picture({}).at(north).light == picture({}, sunny).at(north).light);
}

TEST_CASE("dense rings are as bright at any count") {
  const auto brightness = [](long count) {
    const Canvas canvas = picture({.pitch = 30}, {.particles = count}).canvas;
    double sum = 0;
    count_samples(canvas, [&](int x, int y) {
      sum += canvas.at(x, y).mark == Mark::particle ? canvas.at(x, y).light : 0;
      return false;
    });
    return sum;
  };
  CHECK(brightness(500'000) == Approx(brightness(8'000'000)).epsilon(0.02));
}

TEST_CASE(
    "by default the planet is solid, the rings are moving dots, and the Cassini Division is dark") {
  const std::string above = "saturn --pitch 90 --roll 0 --no-stars --no-shadows";
  const Frame frame = testing::picture_of(above, {80, 40});
  const auto is_dots = [](const Cell& cell) { return (cell.glyph & ~0xffU) == braille_base; };
  const testing::Patch dots =
      testing::patch_where(frame, [&](const Cell& cell, int, int) { return is_dots(cell); });
  CHECK(dots.count > 250);
  CHECK(!is_dots(frame.at(static_cast<int>(dots.x), static_cast<int>(dots.y))));
  const Frame later = testing::picture_of(above + " --time 0.2", {80, 40});
  CHECK(testing::patch_where(frame, [&](const Cell& cell, int x, int y) {
          return is_dots(cell) && cell.glyph != later.at(x, y).glyph;
        }).count > dots.count / 2);

  Saturn saturn;
  const Viewport cells = Style{Glyphs::mixed}.viewport({80, 24});
  const Shot shot{0, saturn.home()};
  const Picture seen{testing::draw(saturn, cells, shot), saturn.camera(cells, shot)};
  const auto brightness = [&](double radius) {
    int sum = 0;
    for (int degrees = 120; degrees < 240; ++degrees)
      sum += luma(seen.at(rotation_y(degrees) * Vec3(radius / radius_km, 0, 0)).color);
    return sum;
  };
  CHECK(brightness(119'900) < 0.6 * std::min(brightness(112'000), brightness(127'000)));
}

TEST_CASE("in blocks the rings are steady from frame to frame") {
  const Frame frame = testing::picture_of("saturn --glyphs blocks");
  const Frame next = testing::picture_of("saturn --glyphs blocks --time 0.04");
  const auto flickers = [&](const Cell& cell, int x, int y) {
    return cell.glyph == next.at(x, y).glyph &&
           std::abs(luma(testing::color_of(cell)) - luma(testing::color_of(next.at(x, y)))) > 24;
  };
  CHECK(testing::patch_where(frame, flickers).count < testing::drawn(frame).count / 50);
}

TEST_CASE("in 256 colours the planet is sand and grey, never olive, pink or green") {
  for (const std::string theme : {"dark", "light"}) {
    int colored = 0;
    for (const Cell& cell :
         testing::picture_of("saturn --color 256 --no-stars --background " + theme, {160, 48})
             .cells) {
      for (const Rgb color : {to_rgb(cell.foreground, black), to_rgb(cell.background, black)}) {
        if (red(color) == green(color) && green(color) == blue(color)) continue;
        ++colored;
        INFO(theme, " ", red(color), " ", green(color), " ", blue(color));
        CHECK(((red(color) > green(color) || red(color) == 255) && green(color) > blue(color)));
      }
    }
    CHECK(colored > 300);
  }
}

TEST_CASE("every instruction set draws the same Saturn, in the same cells") {
  for (const Glyphs glyphs : {Glyphs::blocks, Glyphs::mixed}) {
    const auto drawn = [&] {
      Saturn saturn;
      Frame frame({67, 21});
      Renderer(saturn, {glyphs}).render({1.3, saturn.home()}, frame);
      return frame;
    };
    const Frame expected = drawn();
    testing::on_every_target([&] { CHECK(drawn() == expected); });
  }
}

namespace {

bool has_dots(const Cell& cell) { return (cell.glyph & ~0xffU) == braille_base; }

std::vector<Frame> frames_of_saturn(const View& view, Saturn::Settings settings, int count) {
  Saturn saturn;
  saturn.settings = settings;
  Renderer renderer(saturn, {Glyphs::mixed});
  std::vector<Frame> frames(count, Frame({80, 24}));
  for (int i = 0; i < count; ++i) renderer.render({i / 25.0, view}, frames[i]);
  return frames;
}

}  // namespace

TEST_CASE("over a hundred cells have dots, and a dot seldom shows in a cell for just one frame") {
  for (const double pitch : {24, 90}) {
    int arrivals = 0, blinks = 0;
    const auto frames = frames_of_saturn({.pitch = pitch, .roll = 12}, {.stars = false}, 12);
    CHECK(std::ranges::count_if(frames[0].cells, has_dots) > 100);
    for (const auto& [before, now, after] : std::views::adjacent<3>(frames)) {
      for (const auto& [a, b, c] : std::views::zip(before.cells, now.cells, after.cells)) {
        arrivals += !has_dots(a) && has_dots(b);
        blinks += !has_dots(a) && has_dots(b) && !has_dots(c);
      }
    }
    CHECK(arrivals > 100);
    CHECK(blinks < arrivals / 5);
  }
}

TEST_CASE("a dot goes round the way that the counted particles do, in its band's period") {
  Saturn saturn;
  saturn.settings = {.particles = 1, .shadows = false, .stars = false};
  const Particles one({.count = 1, .seed = 1});
  const double period = std::ranges::max(one.bands, {}, &Particles::Band::count).period;
  const Viewport cells = Style{Glyphs::mixed}.viewport({80, 40});
  for (const double turns : {0.0, 0.25, 0.6}) {
    const Shot shot{turns * period, {.pitch = 90}};
    const double angle = std::atan2(one.z[0], one.x[0]) + 2 * std::numbers::pi * turns;
    const ScreenPoint expected = saturn.camera(cells, shot)
                                     .project(Vec3(std::cos(angle), 0, std::sin(angle)) *
                                              (radius_in_km(one, 0) / radius_km));
    const Canvas canvas = testing::draw(saturn, cells, shot);
    CHECK(canvas.at(static_cast<int>(expected.x) & ~1, static_cast<int>(expected.y) & ~1).mark ==
          Mark::particle);
  }
}

TEST_CASE("the grid wipes out no particles") {
  for (const Glyphs glyphs : {Glyphs::mixed, Glyphs::ascii}) {
    const auto particles = [&](bool axes) {
      Saturn saturn;
      saturn.settings.axes = axes;
      const Shot shot{0, saturn.home()};
      const Canvas canvas = testing::draw(saturn, Style{glyphs}.viewport({120, 40}), shot);
      return count_samples(canvas,
                           [&](int x, int y) { return canvas.at(x, y).mark == Mark::particle; });
    };
    CHECK(particles(true) > 0.92 * particles(false));  // the three axes still do
  }
}

TEST_CASE("the rings light the night side") {
  const Vec3 midnight = glm::normalize(-to_sun * Vec3(1, 0, 1)) * 0.86 + Vec3(0, 0.45, 0);
  const View from_night{.yaw = 222, .pitch = 30};
  CHECK(picture(from_night, {.particles = 0}).at(midnight).light == 0);
  CHECK(picture(from_night).at(midnight).light > 0.02);
}

TEST_CASE("zoomed in, the planet has finer bands") {
  const Canvas canvas = picture({.zoom = 5}, {.particles = 0}).canvas;
  int turns = 0;  // of the tone down the middle, from rising to falling or back
  for (int y = 1, direction = 0; y < canvas.height(); ++y) {
    const int step = luma(canvas.at(120, y).color) - luma(canvas.at(120, y - 1).color);
    if (std::abs(step) < 3) continue;
    turns += step * direction < 0;
    direction = step;
  }
  CHECK(turns > 14);
}

TEST_CASE("the bands of a large window hold each of its rows once") {
  std::vector<int> visits(1000);
  paint_bands({0, 4000, 7, 990}, [&](int top, int bottom) {
    for (int row = top; row < bottom; ++row) ++visits[row];
  });
  for (int row = 0; row < 1000; ++row) CHECK(visits[row] == (row >= 7 && row < 990 ? 1 : 0));
}
