#include "cell3d/scenes/saturn.hpp"

#include <numbers>
#include <numeric>
#include <ranges>

#include "cell3d/scenes/renderer.hpp"
#include "scenes/saturn/painters.hpp"
#include "support/checks.hpp"
#include "support/picture.hpp"

using namespace cell3d;
using namespace cell3d::saturn;
using doctest::Approx;
using testing::count_samples;

namespace {

constexpr double radius_km = 60'268;
const Viewport square_samples{240, 160, 1};

std::vector<long> binned(const Particles& particles, const Camera& camera, double time,
                         int threads = 1) {
  Bins bins;
  bins.count(particles, camera, time, threads);
  const int width = camera.viewport().width;
  std::vector<long> counts(1UL * width * camera.viewport().height);
  long* count = counts.data();
  for (int y = 0; y < camera.viewport().height; ++y) {
    const auto* const near = &bins.row(Bins::near_side, y)[0];
    const auto* const far = &bins.row(Bins::far_side, y)[0];
    for (int x = 0; x < width; ++x) *count++ = near[x] + far[x];
  }
  return counts;
}

std::vector<long> by_plain_formula(const Particles& particles, const Camera& camera, double time) {
  const Canvas canvas(camera.viewport());
  std::vector<long> counts(1UL * canvas.width() * canvas.height());
  for (const Particles::Band& band : particles.bands) {
    for (std::size_t i = band.first; i < band.first + band.count; ++i) {
      const double a = std::hypot(particles.x[i], particles.z[i]) * Particles::length_unit;
      const double b = a * particles.stretch[i] * Particles::stretch_unit;
      const double angle =
          std::atan2(particles.z[i], particles.x[i]) + 2 * std::numbers::pi * time / band.period;
      const Vec3 point(a * std::cos(angle), 0, b * std::sin(angle));
      const ScreenPoint seen = camera.project(point);
      if (camera.faces(point) && canvas.contains(seen.x, seen.y)) {
        ++counts[static_cast<int>(seen.y) * canvas.width() + static_cast<int>(seen.x)];
      }
    }
  }
  return counts;
}

long total_difference(const std::vector<long>& a, const std::vector<long>& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0L, std::plus(),
                               [](long x, long y) { return std::abs(x - y); });
}

double radius_in_km(const Particles& particles, std::size_t i) {
  return std::hypot(particles.x[i], particles.z[i]) * Particles::length_unit * radius_km;
}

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

TEST_CASE("the kernel agrees with the plain formula, and alike on every target and thread count") {
  for (const auto rings : {Saturn::Rings::real, Saturn::Rings::classic}) {
    const Particles particles({rings, 100'003, 5});
    CHECK(particles.count == 100'003);
    // The second eye is among the rings, with particles behind it.
    for (const double distance : {12.0, 1.6}) {
      const Camera camera({97, 41}, {20, 15, 10}, {distance, 18});
      const auto expected = by_plain_formula(particles, camera, 1234.5);
      const auto counts = binned(particles, camera, 1234.5);
      CHECK(std::reduce(expected.begin(), expected.end()) > 20'000);
      CHECK(total_difference(counts, expected) < 20);  // floats put a few over a border
      testing::on_every_target([&] {
        for (const int threads : {1, 2, 5})
          CHECK(binned(particles, camera, 1234.5, threads) == counts);
      });
    }
  }
}

TEST_CASE("periods follow Kepler's third law in the real rings, and are one in the classic") {
  const Particles real({.count = 1'000'000});
  const Particles::Band& inner = real.bands.front();
  const Particles::Band& outer = real.bands.back();
  CHECK(outer.period / inner.period ==
        Approx(std::pow(radius_in_km(real, outer.first) / radius_in_km(real, inner.first), 1.5))
            .epsilon(0.002));
  const Particles classic({Saturn::Rings::classic, 10'000});
  CHECK(classic.bands.front().period == classic.bands.back().period);
}

TEST_CASE("particles lie as thick as the rings' optical depths, with the gaps in their places") {
  const Particles particles({.count = 2'000'000});
  const auto density = [&](double from, double to) {
    long count = 0;
    for (std::size_t i = 0; i < particles.count; ++i) {
      const double radius = radius_in_km(particles, i);
      count += radius >= from && radius < to ? 1 : 0;
    }
    return static_cast<double>(count) / (to * to - from * from);
  };
  const double unit = density(92'000, 117'550) / 2;
  CHECK(density(74'500, 91'950) / unit == Approx(0.15).epsilon(0.005));
  CHECK(density(117'590, 122'150) / unit == Approx(0.1).epsilon(0.005));
  CHECK(density(133'200, 133'400) / unit == Approx(0.7).epsilon(0.05));
  CHECK(density(133'415, 133'725) == 0);  // the Encke Gap
  CHECK(density(133'740, 133'940) / unit == Approx(0.7).epsilon(0.05));
  CHECK(density(136'790, 139'900) == 0);
  CHECK(density(140'100, 140'300) > 0);
}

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

TEST_CASE("one sample can count all 64 million particles") {
  const Particles particles({.count = Saturn::most_particles});
  CHECK(binned(particles, Camera({1, 1}, {}, {.scale = 0.01}), 0, 2).front() == 64'000'000);
}

TEST_CASE("looping rings arrive where they began, at nearly their true speeds") {
  const Camera camera({80, 24}, {.pitch = 40}, {12, 15});
  for (const long count : {4000, 300'000}) {
    const Particles particles({.count = count, .loops = true});
    CHECK(total_difference(binned(particles, camera, loop_seconds), binned(particles, camera, 0)) <
          count / 100);
    for (const Particles::Band& band : particles.bands) {
      const double kepler = 7.9 * 1.2 * std::pow(radius_in_km(particles, band.first) / 91'975, 1.5);
      CHECK(band.period == Approx(kepler).epsilon(0.09));
    }
  }
}

TEST_CASE("bins are numbered exactly on the largest canvas") {
  const Particles particles({.count = 20'000});
  const Camera camera({4000, 4000, 1}, {.pitch = 80}, {12, 800});
  CHECK(total_difference(binned(particles, camera, 5), by_plain_formula(particles, camera, 5)) <
        100);
}

TEST_CASE("the B ring has ringlets, in the density of its particles") {
  const Particles particles({.count = 1'000'000});
  std::array<double, 25> densities{};  // a thousand km each
  for (std::size_t i = 0; i < particles.count; ++i) {
    const double radius = radius_in_km(particles, i);
    if (radius > 92'200 && radius < 117'200)
      densities[static_cast<int>((radius - 92'200) / 1000)] += 1 / radius;
  }
  CHECK(std::ranges::max(densities) > 1.8 * std::ranges::min(densities));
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
