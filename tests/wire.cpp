// The wireframe over its ground, and the choice between it and a solid surface.
#include <ranges>

#include "support/checks.hpp"
#include "support/emulator.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

using namespace cell3d;
using namespace testing;

namespace {

bool is_braille(const Cell& cell) { return (cell.glyph & ~0xffU) == braille_base; }

int dots_in(const Cell& cell) { return is_braille(cell) ? std::popcount(cell.glyph & 0xffU) : 0; }

std::string hill_of_side(int side) {
  return piped_map(
             side, side,
             [side](int x, int y) {
               return std::round(20 + 9 * std::sin(5.0 * x / side) * std::sin(4.0 * y / side));
             }) +
         "fdf-term - ";
}

}  // namespace

TEST_CASE(
    "over ground, a wireframe has every dot of the bare one, each standing out more than it") {
  for (const auto& [theme, paper] : {std::pair("'#282c34'", 0x282c34U), {"'#fdf6e3'", 0xfdf6e3U}}) {
    const std::string command = std::string("fdf-term maps/42.fdf --background ") + theme;
    const Frame frame = picture_of(command), bare = picture_of(command + " --glyphs braille");
    const Patch lines =
        patch_where(bare, [](const Cell& cell, int, int) { return is_braille(cell); });
    CHECK(patch_where(bare, [](const Cell& cell, int, int) {
            return !cell.background.is_default();
          }).count == 0);
    int lost = 0, broken = 0, grounded = 0, outshone = 0;
    for (const auto& [cell, line] : std::views::zip(frame.cells, bare.cells)) {
      lost -= dots_in(cell);
      if (!is_braille(line)) continue;
      lost += dots_in(line);
      broken += !is_braille(cell);
      grounded += !cell.background.is_default();
      const auto contrast = [&](Color color) {
        return std::abs(luma(to_rgb(color, paper)) - luma(paper));
      };
      outshone += is_braille(cell) && contrast(cell.background) >= contrast(cell.foreground);
    }
    // The two canvases differ in size, so a few dots round the other way.
    CHECK(std::abs(lost) < lines.count / 10);
    CHECK(broken < lines.count / 30);
    CHECK(grounded > 0.8 * lines.count);
    CHECK(outshone < lines.count / 100);
  }
}

TEST_CASE("the ground under the lines is lit from the left") {
  const std::string ridge = piped_map(9, 9, [](int x, int) { return 4 - std::abs(x - 4); });
  const Frame frame =
      picture_of(ridge + "fdf-term - --projection parallel --pitch 85 --palette '#c0c0c0,#c0c0c0'");
  CHECK(luma(frame.at(30, 12).background.value()) > luma(frame.at(50, 12).background.value()) + 10);
}

TEST_CASE("with 16 colours or none, the lines are bare braille") {
  for (const std::string depth : {"16", "none"}) {
    const std::string command = "fdf-term maps/42.fdf --color " + depth;
    CHECK(picture_of(command) == picture_of(command + " --glyphs braille"));
  }
}

TEST_CASE("in ASCII a map is wire only where its lines have room, and in dots it stays wire") {
  const auto is_wire = [](const std::string& command, Size size) {
    return picture_of(command, size) == picture_of(command + " --style wire", size);
  };
  CHECK(is_wire("fdf-term maps/42.fdf --glyphs ascii", {80, 24}));
  CHECK(!is_wire(hill_of_side(40) + "--glyphs ascii", {80, 24}));
  CHECK(is_wire(hill_of_side(40) + "--glyphs ascii", {240, 70}));
  CHECK(is_wire(hill_of_side(56), {40, 12}));
}

TEST_CASE("the status line tells when lines are left out") {
  const auto status = [](int side) {
    return run(hill_of_side(side) + "--legend --size 80x24").out;
  };
  CHECK(!contains(status(12), "1 line in"));
  CHECK(contains(status(50), "1 line in 3"));
}
