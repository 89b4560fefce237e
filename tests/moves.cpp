// A camera that circles, or moves between two views.
#include <nlohmann/json.hpp>
#include <sstream>

#include "cell3d/scenes/renderer.hpp"
#include "cell3d/scenes/saturn.hpp"
#include "support/checks.hpp"
#include "support/emulator.hpp"
#include "support/process.hpp"

using namespace cell3d;
using namespace testing;

namespace {

std::vector<std::string> frames_of(const std::string& command) {
  const std::string text = run(command + " --format txt").out + "\f\n";
  std::vector<std::string> frames;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 2) {
    end = text.find('\f', at);
    frames.push_back(text.substr(at, end - at));
  }
  return frames;
}

}  // namespace

TEST_CASE("a move begins and ends at its views, whatever the speed") {
  for (const std::string program : {"donut --speed 0", "fdf-term maps/42.fdf --speed 3"}) {
    const std::string first = program + " --yaw 10 --pitch 20";
    const auto frames = frames_of(first + " --to '--yaw 70 --zoom=1.5 --pan 0.1,0' --frames 5");
    REQUIRE(frames.size() == 5);
    CHECK(frames[0] == frames_of(first)[0]);
    CHECK(frames[4] == frames_of(first + " --yaw 70 --zoom 1.5 --pan 0.1,0")[0]);
    CHECK(frames[2] != frames[1]);
  }
  CHECK(contains(run("donut --to '--fps 3'").err, "any of --yaw"));
  CHECK(run("donut --to '--zoom nan'").status == 2);
}

TEST_CASE("with no length, a move is at its far end halfway through the loop") {
  const std::string command = "donut --speed 0 --fps 1 --format ans ";
  const std::string loop = run(command + "--to '--yaw 90'").out;
  CHECK(loop.starts_with(run(command + "--to '--yaw 90' --frames 7").out));
  CHECK(run(command + "--to '--yaw 90' --stats").err.starts_with("donut: 12 frames"));
}

TEST_CASE("a move pans on its way, and in a loop comes back the way that it went") {
  const std::string still = "donut --speed 0 --zoom 0.5";
  const auto frames = frames_of(still + " --to '--pan 1,0' --frames 3");
  CHECK(frames[1] == frames_of(still + " --pan 0.5,0")[0]);
  CHECK(frames[1] != frames[0]);

  Emulator terminal({80, 24});
  std::vector<std::string> shown;
  std::istringstream cast(run(still + " --to '--pan 1,0' --fps 1 --format cast").out);
  for (std::string line; std::getline(cast, line);) {
    if (!line.starts_with('[')) continue;
    terminal.feed(nlohmann::json::parse(line)[2].get<std::string>());
    shown.push_back(terminal.text());
  }
  REQUIRE(shown.size() == 12);
  CHECK((shown[9] == shown[3] && shown[11] == shown[1] && shown[9] != shown[6]));
}

TEST_CASE("a move goes the short way round, unless it asks for more") {
  CHECK(between({170}, {-170}, 0.5).yaw == 180);
  CHECK(between({0}, {360}, 0.25).yaw == 90);
  CHECK(between({.zoom = 1}, {.zoom = 9}, 0.5).zoom == doctest::Approx(3));
}

TEST_CASE("--spin has turned the view by a quarter after a quarter of the loop") {
  CHECK(frames_of("donut --time 3 --spin") == frames_of("donut --time 3 --yaw -90"));
  CHECK(frames_of("donut --time 3 --spin") != frames_of("donut --time 3"));
}

TEST_CASE("neither the scale nor the particles jump while the camera moves") {
  Saturn saturn;
  Renderer renderer(saturn, {});
  Frame frame({80, 24});
  const View from{0, 5}, to{180, 5, 0, 3};
  std::vector<double> circling, moving;
  std::vector<long> counts;
  for (int step = 0; step <= 8; ++step) {
    renderer.render({.time = 1.0 * step, .turn = 30.0 * step, .circles = true}, frame);
    circling.push_back(renderer.camera().value().scale());
    renderer.render({.view = between(from, to, step / 8.0), .move = Move{from, to, step / 8.0}},
                    frame);
    moving.push_back(renderer.camera().value().scale());
    counts.push_back(saturn.particle_count());
  }
  CHECK(std::ranges::count(circling, circling[0]) == 9);
  CHECK(std::ranges::count(counts, counts[0]) == 9);
  for (int step = 1; step < 8; ++step)
    CHECK(moving[step + 1] / moving[step] == doctest::Approx(moving[1] / moving[0]));
}

TEST_CASE("a shot with no view is from home, and a loop starts as the still does") {
  Saturn saturn;
  saturn.settings.particles = 0;
  Renderer renderer(saturn, {});
  const auto picture = [&](const Shot& shot) {
    Frame frame({80, 24});
    renderer.render(shot, frame);
    return frame;
  };
  CHECK(picture({.time = 5}) == picture({5, saturn.home()}));
  CHECK(picture({.time = 5}) != picture({5, View()}));
  for (const std::string time : {"5", "17"}) {
    const std::string command = "saturn --particles 0 --fps 1 --format ans --time " + time;
    CHECK(run(command).out.starts_with(run(command + " --frames 1").out));
  }
}
