// Capped streams, as a terminal that is not ours shows them.
#include "ansi/throttle.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "cell3d/heightmap/read.hpp"
#include "cell3d/scenes/donut.hpp"
#include "cell3d/scenes/saturn.hpp"
#include "cell3d/scenes/terrain.hpp"
#include "support/checks.hpp"
#include "support/picture.hpp"
#include "support/pty.hpp"
#include "support/text.hpp"

using namespace cell3d;
using namespace testing;

namespace {

struct Viewed {
  explicit Viewed(Size size, double rate) : throttle(25, 0, rate), terminal(size) {}

  // Returns whether the frame had its turn.
  bool show(const Frame& frame, double now) {
    if (now + 1e-9 < throttle.ready_at()) return false;
    std::string bytes;
    throttle.encode(frame, now, bytes);
    terminal.feed(bytes);
    last_size = bytes.size();
    total += static_cast<double>(bytes.size());
    return true;
  }

  Throttle throttle;
  Emulator terminal;
  std::size_t last_size = 0;
  double total = 0;
};

// The squared error of the cells' main colours.
long error_of(const Frame& shown, const Frame& wanted) {
  long error = 0;
  for (std::size_t i = 0; i < shown.cells.size(); ++i)
    error += difference(testing::color_of(shown.cells[i]),
                        testing::color_of(canonical(wanted.cells[i])));
  return error;
}

}  // namespace

TEST_CASE("a capped stream keeps to its budget, shows text exactly, ends exact and falls silent") {
  Random random(23);
  Donut donut({});
  Saturn saturn;
  Terrain map(read_heightmap(CELL3D_SOURCE "/maps/42.fdf"));
  for (int trial = 0; trial < 40; ++trial) {
    const Style style{static_cast<Glyphs>(trial % 5),
                      static_cast<ColorDepth>(trial / 5 % 4),
                      random.chance(0.5) ? Background::some_dark : Background::light,
                      U".:#@",
                      2,
                      random.chance(0.5)};
    Scene& scene = *random.among(std::array<Scene*, 3>{&donut, &saturn, &map});
    const double rate = std::exp(random.real(std::log(500), std::log(100'000)));
    INFO("trial ", trial, " at ", rate);
    Renderer renderer(scene, style);
    Frame frame({random.whole(20, 50), random.whole(6, 16)});
    Viewed viewed(frame.size, rate);
    viewed.throttle.background = style.background;
    // The credit that can be saved up: two frames, or the least that is worth sending.
    const double burst =
        std::max({2 * rate / 25, 200.0, 0.7 * static_cast<double>(frame.cells.size())});
    double now = 0;
    for (int step = 0; step < 12; ++step, now += 0.04) {
      renderer.render({.time = 3 * now, .turn = 90 * now}, frame);
      const std::string label = fmt::format("step {}", step);
      frame.write(step, 2, label);
      if (viewed.show(frame, now)) CHECK(viewed.terminal.shows(label));
      REQUIRE(viewed.total <= burst + rate * now);
    }
    int updates = 0;
    do {
      now = std::max(now + 0.04, viewed.throttle.ready_at());
      viewed.show(frame, now);
      REQUIRE(viewed.total <= burst + rate * now);
      REQUIRE(++updates < 200);
    } while (!viewed.throttle.is_exact());
    CHECK(viewed.terminal.screen() == canonical(frame));
    viewed.show(frame, now + 10);
    CHECK(viewed.last_size == 0);
  }
}

TEST_CASE("with room enough, a throttle sends just what an encoder does") {
  Saturn saturn;
  Renderer renderer(saturn, {Glyphs::mixed});
  Frame frame({60, 20});
  Throttle throttle(25, 0, 600'000);
  Encoder encoder;
  for (int step = 0; step < 6; ++step) {
    renderer.render({step / 25.0}, frame);
    std::string capped, free;
    throttle.encode(frame, step / 25.0, capped);
    encoder.encode(frame, free);
    CHECK((capped == free));
  }
}

TEST_CASE(
    "at a third of the bytes it keeps every frame, with less error than dropping and no specks") {
  Donut donut({});
  Renderer renderer(donut, {Glyphs::blocks});
  std::vector<Frame> frames(40, Frame({80, 24}));
  std::string bytes;
  Encoder encoder;
  for (int i = 0; i < 40; ++i) {
    renderer.render({i / 25.0}, frames[i]);
    encoder.encode(frames[i], bytes);
  }
  Viewed viewed(frames[0].size, static_cast<double>(bytes.size()) / 40 * 25 / 3);
  long error = 0, dropping_error = 0;
  for (int i = 0; i < 40; ++i) {
    CHECK(viewed.show(frames[i], i / 25.0));
    if (i < 12) continue;
    const Frame shown = viewed.terminal.screen();
    error += error_of(shown, frames[i]);
    dropping_error += error_of(canonical(frames[i / 3 * 3]), frames[i]);
    CHECK(patch_where(shown, [&](const Cell& cell, int x, int y) {
            return cell != Cell() && frames[i].at(x, y) == Cell() &&
                   frames[i - 3].at(x, y) == Cell();
          }).count == 0);
  }
  CHECK(error < dropping_error / 2);
}

TEST_CASE("a cast, an ans and a pipe keep to --bandwidth, and end in the exact last picture") {
  const std::string command = "saturn --size 60x20 --color truecolor --frames 25 ";
  const auto last_screen = [](const std::string& bytes) {
    Emulator terminal({60, 20});
    terminal.feed(replaced(bytes, '\n', "\r\n"));
    return terminal.screen();
  };
  const std::string free = run(command + "--format ans").out;
  const std::string capped = run(command + "--format ans --bandwidth 20k").out;
  CHECK(capped.size() < free.size() / 2);
  CHECK(last_screen(capped) == last_screen(free));
  CHECK(last_screen(run(command + "--speed 0 --frames 2 --bandwidth 30k").out) ==
        last_screen(run(command + "--speed 0 --format ans").out));

  std::istringstream cast(run(command + "--format cast --bandwidth 20k").out);
  std::string line, played;
  for (std::getline(cast, line); std::getline(cast, line);) {
    const auto event = nlohmann::json::parse(line);
    played += event[2].get<std::string>();
    CHECK(static_cast<double>(played.size()) <= 20'000 * (event[0].get<double>() + 2.0 / 25));
  }
  CHECK(last_screen(played) == last_screen(free));
}

TEST_CASE("a cast in a shorter terminal is cropped, and does not scroll") {
  std::istringstream cast(run("donut --frames 9 --speed 9 --format cast").out);
  Emulator small({80, 15}), narrow({50, 15}), whole({80, 24});
  std::string line;
  for (std::getline(cast, line); std::getline(cast, line);) {
    for (Emulator* terminal : {&small, &narrow, &whole})
      terminal->feed(nlohmann::json::parse(line)[2].get<std::string>());
  }
  const Frame all = whole.screen();
  CHECK(small.scrolls + narrow.scrolls == 0);
  CHECK(patch_where(small.screen(), [&](const Cell& cell, int x, int y) {
          return y < 14 && cell != all.at(x, y);
        }).count == 0);
}

TEST_CASE("behind a slow link a picture that stops becomes exact, and the stream falls silent") {
  const std::string command = "exec fdf-term maps/island.fdf --color truecolor";
  Pty slow(command, {.down = {40'000, 0.02}, .up = {.delay = 0.02}});
  Pty fast(command + " --yaw 60");
  REQUIRE((slow.wait_for_text("97x97") && fast.wait_for_text("97x97")));
  slow.type("hhh");
  const auto picture_of = [](const Pty& pty) {
    Frame frame = pty.terminal.screen();
    frame.resize({80, 22});
    return frame;
  };
  CHECK(slow.wait_until([&] { return picture_of(slow) == picture_of(fast); }));
  slow.wait(0.4);
  const std::size_t sent = slow.received.size();
  slow.wait(0.4);
  CHECK(slow.received.size() == sent);
}

TEST_CASE("an arrow key whose Esc comes early does not quit, and Esc alone does") {
  Pty pty("exec fdf-term maps/42.fdf");
  REQUIRE(pty.wait_for_text("19x11"));
  pty.wait(0.2);
  // Nothing is answered meanwhile, as the terminal's bytes keep their order.
  pty.type("\x1b");
  usleep(1'300'000);
  pty.type("[C");
  CHECK(pty.wait_for_text("--yaw 40"));
  pty.type("\x1b");
  CHECK(pty.wait_for_exit());

  Pty silent("exec fdf-term maps/42.fdf", {.answers = false});
  REQUIRE(silent.wait_for_text("19x11"));
  silent.type("\x1b");
  CHECK(silent.wait_for_exit());
}

TEST_CASE("--no-queries sends nothing that a terminal answers") {
  const auto replies = [](const std::string& options) {
    Pty pty("exec saturn --frames 3 " + options);
    REQUIRE(pty.wait_for_exit());
    return std::ranges::count_if(std::array{"[5n", "[6n", "]11;?", "[>q"},
                                 [&](const char* query) { return pty.received.contains(query); });
  };
  CHECK(replies("") == 4);
  CHECK(replies("--no-queries") == 0);
}
