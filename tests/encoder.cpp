#include <regex>
#include <sstream>

#include "ansi/stream.hpp"
#include "cell3d/heightmap/read.hpp"
#include "cell3d/scenes/donut.hpp"
#include "cell3d/scenes/renderer.hpp"
#include "cell3d/scenes/saturn.hpp"
#include "cell3d/scenes/terrain.hpp"
#include "support/checks.hpp"
#include "support/emulator.hpp"

using namespace cell3d;
using testing::canonical;
using testing::Emulator;

namespace {

// Overwrites runs of cells, long and short, in a few colours.
void scribble(Frame& frame, testing::Random& random, ColorDepth depth, int color_count) {
  const auto color = [&] {
    const auto pick = static_cast<std::uint32_t>(random.whole(0, color_count));
    if (depth == ColorDepth::none || pick == 0) return Color();
    if (depth == ColorDepth::truecolor) return Color(depth, pick * 0x31a5c7 & white);
    return Color(depth, depth == ColorDepth::ansi16 ? pick % 16 : 16 + pick * 7 % 240);
  };
  const int size = static_cast<int>(frame.cells.size());
  for (int runs = random.whole(0, size / 3 + 1); runs > 0; --runs) {
    Cell cell{random.among(std::u32string_view(U"   ab▀▀▄▃▟▘⣿é𝄞")), color(),
              random.chance(0.5) ? Color() : color()};
    if (cell.glyph == U' ') cell.foreground = {};
    if (cell.glyph == U'▃' && random.chance(0.7)) cell.background = cut_out;
    const int start = random.whole(0, size - 1);
    const int length = random.whole(1, random.chance(0.1) ? 30 : 3);
    std::fill_n(&frame.cells[start], std::min(length, size - start), cell);
  }
}

// As a tty passes them on.
std::string with_carriage_returns(std::string_view bytes) {
  std::string result;
  for (const char byte : bytes) result += byte == '\n' ? std::string("\r\n") : std::string(1, byte);
  return result;
}

}  // namespace

TEST_CASE("random frames replay exactly, without scrolling") {
  testing::Random random(6);
  for (int trial = 0; trial < 400; ++trial) {
    INFO("trial ", trial);
    const Size size{random.whole(1, trial % 8 == 0 ? 130 : 24), random.whole(1, 14)};
    const int color_count = random.among(std::array{1, 3, 200});
    Emulator terminal(size);
    terminal.feed("\x1b[41mx\x1b[H");
    const Dialect dialect{trial % 3 > 0, trial % 3 > 1, trial % 5 > 1};
    Encoder encoder(dialect);
    Frame frame(size);
    for (int step = 0; step < 8; ++step) {
      scribble(frame, random, static_cast<ColorDepth>(trial % 4), color_count);
      if (step == 5) {
        terminal.feed("\x1b[H\x1b[32;44m\x1b[2K");
        encoder.distrust_screen();
      }
      std::string bytes;
      encoder.encode(frame, bytes);
      CHECK((dialect.erases || !testing::contains(bytes, "X")));
      CHECK(!testing::contains(bytes, "\v"));      // Emacs and old screens ignore it
      CHECK(!testing::contains(bytes, "\x1b[;"));  // JediTerm drops an empty parameter
      terminal.feed(dialect.feeds_lines ? bytes : with_carriage_returns(bytes));
      REQUIRE(terminal.screen() == canonical(frame));
    }
    CHECK(terminal.scrolls == 0);

    std::string again;
    encoder.encode(frame, again);
    CHECK(again.empty());
  }
}

TEST_CASE("every instruction set finds every changed cell") {
  testing::on_every_target([] {
    testing::Random random(9);
    Frame frame({53, 6});
    Emulator terminal(frame.size);
    Encoder encoder;
    for (int step = 0; step < 20; ++step) {
      scribble(frame, random, ColorDepth::truecolor, 3);
      std::string bytes;
      encoder.encode(frame, bytes);
      terminal.feed(bytes);
      CHECK(terminal.screen() == canonical(frame));
    }
  });
}

TEST_CASE("every scene replays in every glyph set, colour depth and background") {
  Donut donut({});
  Saturn saturn;
  Terrain wire(read_heightmap(CELL3D_SOURCE "/maps/flower.fdf"));
  Terrain solid(read_heightmap(CELL3D_SOURCE "/maps/island.fdf"));
  solid.settings.surface = Terrain::Surface::solid;
  for (Scene* scene : std::array<Scene*, 4>{&donut, &saturn, &wire, &solid}) {
    for (int i = 0; i < 40; ++i) {
      const Style style{static_cast<Glyphs>(i % 5),
                        static_cast<ColorDepth>(i / 5 % 4),
                        i < 20 ? Background::dark : Background::light,
                        U".:#",
                        2,
                        i % 2 == 0};
      Renderer renderer(*scene, style);
      Frame frame({60, 20});
      Emulator terminal(frame.size);
      Encoder encoder;
      for (const double time : {0.0, 0.04, 1.0}) {
        std::string bytes;
        renderer.render({time, scene->home(), true}, frame);
        encoder.encode(frame, bytes);
        terminal.feed(bytes);
        CHECK(terminal.screen() == canonical(frame));
        CHECK(std::ranges::count(frame.cells, Cell()) < 1100);
        CHECK(std::ranges::all_of(frame.cells, [&](const Cell& cell) {
          return cell.foreground.is_default() || cell.foreground.depth() == style.depth;
        }));
      }
    }
  }
}

TEST_CASE("stripes cost one colour code each, not one a cell") {
  Frame frame({2, 30});
  for (int y = 0; y < 30; ++y) {
    frame.at(0, y) = {U'a', {ColorDepth::truecolor, 0x808080}, {}};
    frame.at(1, y) = {U'b', {ColorDepth::truecolor, 0xc0c0c0}, {}};
  }
  std::string bytes;
  Encoder().encode(frame, bytes);
  CHECK(std::ranges::count(bytes.substr(erase_screen.size()), 'm') == 2);
}

TEST_CASE("a stream may be cut after any frame, or joined late") {
  testing::Random random(7);
  Frame frame({30, 10});
  StreamEncoder encoder(9, 0.8);  // every fourth frame is whole
  Emulator viewer(frame.size);
  Emulator latecomer(frame.size);
  for (int step = 0; step < 9; ++step) {
    scribble(frame, random, ColorDepth::ansi256, 5);
    std::string bytes;
    encoder.encode(frame, step, bytes);
    CHECK(!testing::contains(bytes, "\x1b[?"));
    viewer.feed(with_carriage_returns(bytes));
    CHECK(viewer.screen() == canonical(frame));
    CHECK(viewer.cursor() == std::pair(0, 9));
    CHECK(viewer.pen_is_plain());
    if (step >= 2) latecomer.feed(bytes);
    CHECK((latecomer.screen() == canonical(frame)) == (step >= 4));
  }
  CHECK(viewer.scrolls == 0);
}

TEST_CASE("a still is lines of text that show the frame") {
  testing::Random random(8);
  Frame frame({30, 10});
  scribble(frame, random, ColorDepth::truecolor, 5);
  Emulator terminal({30, 11});
  terminal.feed(with_carriage_returns(encode_still(frame)));
  frame.resize({30, 11});
  CHECK(terminal.screen() == canonical(frame));
  CHECK(terminal.pen_is_plain());
}

TEST_CASE("a terminal that is too short shows the top of a stream, and does not scroll") {
  testing::Random random(15);
  Frame frame({30, 20});
  StreamEncoder encoder(19, 25);
  Emulator terminal({30, 12});
  for (int step = 0; step < 20; ++step) {
    scribble(frame, random, ColorDepth::ansi256, 5);
    std::string bytes;
    encoder.encode(frame, step, bytes);
    terminal.feed(with_carriage_returns(bytes));
    Frame top = canonical(frame);
    Frame shown = terminal.screen();
    top.resize({30, 11});
    shown.resize({30, 11});
    CHECK(shown == top);
  }
  CHECK(terminal.scrolls == 0);
}

TEST_CASE("on the Linux console, where 90 to 97 turn bold on, no plain colour comes out bold") {
  testing::Random random(16);
  Frame frame({30, 10});
  scribble(frame, random, ColorDepth::ansi16, 200);
  std::string bytes;
  Encoder().encode(frame, bytes);
  const std::regex sgr("\x1b\\[([0-9;]*)m");
  bool is_bold = false;
  int plain_colors = 0;
  for (std::sregex_iterator code(bytes.begin(), bytes.end(), sgr), end; code != end; ++code) {
    std::istringstream parameters("0" + (*code)[1].str());
    for (int n = 0; parameters >> n; parameters.ignore()) {
      is_bold = n / 10 == 9 || (is_bold && n != 0 && n != 22);
      if (n / 10 != 3) continue;
      CHECK(!is_bold);
      ++plain_colors;
    }
  }
  CHECK(plain_colors > 5);
}

TEST_CASE("when a block goes, the cells that it may have overhung are blanked too") {
  Frame frame({6, 1});
  Encoder encoder;
  std::string bytes;
  frame.at(2, 0).glyph = U'▝';
  encoder.encode(frame, bytes);
  Emulator terminal(frame.size);
  terminal.feed(bytes + "!\b\b\b!\x1b[C");  // these stand for the slivers
  REQUIRE(terminal.shows("!▝!"));
  bytes.clear();
  encoder.encode(Frame(frame.size), bytes);
  terminal.feed(bytes);
  CHECK(terminal.screen() == Frame(frame.size));
}
