// Which way things point, turn and shade, in what the programs print.
#include <fmt/format.h>

#include <bit>

#include "cell3d/cells/palette.hpp"
#include "support/checks.hpp"
#include "support/picture.hpp"
#include "support/pty.hpp"

using namespace cell3d;
using namespace testing;
using doctest::Approx;

namespace {

constexpr Rgb pure_red = 0xff0000;

// A flat map whose far edge is red, and whose near edge is green.
const std::string edged =
    "echo '0,0xff0000 0,0xff0000 0,0xff0000\n0 0 0\n0,0x00ff00 0,0x00ff00 0,0x00ff00' | fdf-term "
    "- ";
const std::string from_above = "fdf-term - --projection parallel ";
const std::string rising_east = piped_map(12, 12, [](int x, int) { return 1 + x; });

}  // namespace

TEST_CASE("the camera's options move the picture the way that they say") {
  const auto far_edge = [](const std::string& options) {
    return colored(picture_of(edged + "--projection parallel " + options), pure_red);
  };
  CHECK(far_edge("").y < 3);
  CHECK(far_edge("--yaw 90").x > 55);   // clockwise, seen from above
  CHECK(far_edge("--roll 90").x < 25);  // anticlockwise on the screen
  CHECK(far_edge("--pitch -90").y > 21);
  CHECK(far_edge("--time 3").x < 25);
  CHECK(far_edge("--zoom 0.5").width() == Approx(far_edge("").width() / 2.0).epsilon(0.1));

  // The donut's radius spans 12 rows less what perspective adds, 4/5 of them. Half is 9.6 columns.
  const Patch centred = drawn(picture_of("donut --angle-a 90 --zoom 0.5"));
  const Patch panned = drawn(picture_of("donut --angle-a 90 --zoom 0.5 --pan 1,1"));
  CHECK(panned.x - centred.x == Approx(-9.6).epsilon(0.15));
  CHECK(panned.y - centred.y == Approx(4.8).epsilon(0.15));
}

TEST_CASE("in perspective the near edge is the longer, and in a parallel view neither is") {
  const auto near_over_far = [](const std::string& projection) {
    const Frame frame = picture_of(edged + "--yaw 0 --pitch 30 --projection " + projection);
    return 1.0 * colored(frame, 0x00ff00).width() / colored(frame, pure_red).width();
  };
  CHECK(near_over_far("perspective") > 1.25);
  CHECK(near_over_far("isometric") == Approx(1).epsilon(0.03));
}

TEST_CASE("high ground is up, and --z-scale multiplies it") {
  const auto side_view = [](const std::string& options) {
    return picture_of(rising_east + "fdf-term - --yaw 0 --pitch 0 " + options, {80, 60});
  };
  const auto climb = [&](const std::string& options) {
    const Frame frame = side_view(options);
    const auto column = [&](int at) {
      return patch_where(frame,
                         [at](const Cell& cell, int x, int) { return x == at && cell != Cell(); });
    };
    return column(10).y - column(70).y;
  };
  CHECK(climb("") > 4);
  CHECK(climb("--z-scale 2") == Approx(2 * climb("")).epsilon(0.15));
  CHECK(climb("--z-scale -1") < -4);
}

TEST_CASE("colours run from low to high, on the map and in its legend") {
  const auto ends = [](const std::string& options) {
    const Frame frame = picture_of(rising_east + from_above + "--glyphs braille " + options);
    const Patch map = drawn(frame);
    return std::pair(color_of(frame.at(map.left, 12)), color_of(frame.at(map.right, 12)));
  };
  const auto [purple, yellow] = ends("--palette viridis");
  CHECK((blue(purple) > red(purple) && red(purple) > green(purple)));
  CHECK(yellow == 0xfde725);
  const auto [low, high] = ends("");
  CHECK(green(low) > red(low) + 60);
  CHECK(high == white);

  Pty pty(rising_east + from_above + "--palette grey --color truecolor");
  REQUIRE(pty.wait_for_text("12x12"));
  const Frame screen = pty.terminal.screen();
  const Patch legend = patch_where(
      screen, [](const Cell& cell, int, int y) { return y == 23 && color_of(cell) != black; });
  REQUIRE(legend.count >= 4);
  CHECK(luma(color_of(screen.at(legend.left, 23))) + 100 <
        luma(color_of(screen.at(legend.right, 23))));
  CHECK(screen.at(legend.left - 2, 23).glyph == U'1');
  CHECK(screen.at(legend.right + 3, 23).glyph == U'2');
}

TEST_CASE("hills are lit from the left") {
  const auto ridge = piped_map(21, 21, [](int x, int) { return 11 - std::abs(x - 10); });
  const Frame frame = picture_of(ridge + from_above + "--style solid --pitch 88 --palette grey");
  const auto side = [&](int from, int to) {
    return patch_where(frame, [=](const Cell&, int x, int) { return x >= from && x < to; }).luma;
  };
  CHECK(side(22, 37) > 1.2 * side(43, 58));
}

TEST_CASE("rows that lie twice as far apart as columns are drawn so") {
  const Scratch scratch;
  const std::string grid = scratch.write(
      "tall.asc", "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ndx 1\ndy 2\n1 2 3\n4 5 6\n7 8 9\n");
  const Patch map = drawn(picture_of("fdf-term --projection parallel " + grid));
  CHECK(map.width() == Approx(map.height()).epsilon(0.1));  // a cell is twice as tall as wide
}

TEST_CASE("a line that climbs to the right is drawn with /, and one that falls with \\") {
  const std::string line = "echo 0 0 | " + from_above + "--glyphs ascii --roll ";
  CHECK(lettered(picture_of(line + "62"), U"/").count > 8);
  CHECK(lettered(picture_of(line + "62"), U"\\").count == 0);
  CHECK(lettered(picture_of(line + "-62"), U"\\").count > 8);
}

TEST_CASE("the donut is lit from above, in the ramp and in the shade blocks") {
  const std::string ball = "donut --r2 0 --color none ";
  CHECK(lettered(picture_of(ball), U"@$").y + 8 < lettered(picture_of(ball), U".,").y);
  const Frame shades = picture_of(ball + "--glyphs blocks");
  CHECK(lettered(shades, U"█").y + 8 < lettered(shades, U"░").y);
}

TEST_CASE("Saturn has stars, axes in their colours, and a planet that turns") {
  const std::string bare = "saturn --glyphs ascii --particles 0 ";
  CHECK(drawn(picture_of(bare)).count > drawn(picture_of(bare + "--no-stars")).count + 5);
  const Frame axes = picture_of(bare + "--axes --pitch 40 --roll 0");
  CHECK((colored(axes, 0xf05050).width() > 40 && colored(axes, 0xf05050).height() <= 2));
  CHECK((colored(axes, 0x50d060).count > 0 && colored(axes, 0x50d060).width() <= 2));

  // Titan is out of sight at this zoom. The planet's day is 12 s.
  const std::string close = bare + "--no-stars --pitch 60 --zoom 5 --time ";
  CHECK(picture_of(close + "1") != picture_of(close + "0"));
  CHECK(picture_of(close + "12") == picture_of(close + "0"));
}

TEST_CASE("axes leave the rings' outline as it was, and lend their colours to no particle") {
  const Frame plain = picture_of("saturn --no-stars"),
              with_axes = picture_of("saturn --no-stars --axes");
  const auto is_dots = [](const Cell& cell) { return cell.glyph >= braille_base; };
  CHECK(patch_where(with_axes, [&](const Cell& cell, int x, int y) {
          const Cell& before = plain.at(x, y);
          return before.background.is_default() && !is_dots(before) &&
                 !cell.background.is_default() && is_dots(cell);
        }).count < 6);  // where the haze is too faint to make an outline
  CHECK(patch_where(with_axes, [&](const Cell& cell, int, int) {
          return is_dots(cell) && cell.foreground.value() == 0xf05050 &&
                 std::popcount(cell.glyph - braille_base + 0U) > 4;
        }).count < 4);  // where lines cross
}

TEST_CASE("on light, an outline that a line gives way to keeps its own colour") {
  const std::string command = "saturn --no-stars --background light";
  const Frame plain = picture_of(command);
  CHECK(patch_where(picture_of(command + " --axes"), [&](const Cell& cell, int x, int y) {
          const Cell& before = plain.at(x, y);
          return shape_of(cell.glyph) != 0 && cell.glyph == before.glyph &&
                 luma(cell.foreground.value()) < luma(before.foreground.value()) - 60;
        }).count == 0);
}

TEST_CASE("the window's pixels give the cell's shape, and COLORFGBG the background") {
  const auto shown = [](const std::string& command, const PtyOptions& options) {
    Pty pty(command + " --still --r2 0", options);
    REQUIRE(pty.wait_for_exit());
    return pty.terminal.screen();
  };
  const Patch ball = drawn(shown("donut", {.size = {100, 25}, .cell_pixels = {8, 20}}));
  CHECK(1.0 * ball.width() / ball.height() == Approx(2.5).epsilon(0.05));
  const std::string on_light = text_of(shown("donut --background light", {}));
  CHECK(text_of(shown("COLORFGBG='0;15' donut", {})) == on_light);
  CHECK(text_of(shown("COLORFGBG='15;0' donut", {})) != on_light);
}

TEST_CASE("the donut's colours are brightest towards the lamp") {
  const Frame ball = picture_of("donut --r2 0 --glyphs blocks");
  CHECK(luma(color_of(ball.at(40, 4))) > luma(color_of(ball.at(40, 20))) + 60);
}

TEST_CASE("a palette of one's own runs from its first colour to its last") {
  const Palette palette("#102030,#808080,#FFeeaa", {});
  CHECK(palette.at(0) == 0x102030);
  CHECK(palette.at(1) == 0xffeeaa);
  CHECK(contains(run("donut --still --color truecolor --palette '#40c080,#40c080'").out,
                 "38;2;64;192;128m"));
  for (const std::string bad : {"#102030", "#102030,", "#102030,#ffeea", "#102030,#-feeaa",
                                "#102030,#ffeeaa,", "102030,ffeeaa"}) {
    CHECK(contains(run("donut --palette '" + bad + "'").err, "two or more colours"));
  }
}

TEST_CASE("16 colours keep their hues") {
  const Frame frame = picture_of(edged + "--projection parallel --color 16");
  const Patch map = drawn(frame);
  CHECK(frame.at(map.left, map.top).foreground.value() % 8 == 1);
  CHECK(frame.at(map.left, map.bottom).foreground.value() % 8 == 2);
}

TEST_CASE("a matrix gives the same picture at any offset and positive scale") {
  const auto shown = [](double offset, double scale, const std::string& style) {
    const auto map = piped_map(23, 17, [=](int x, int y) {
      return offset + scale * (50 + 47 * std::sin(x / 3.0) * std::cos(y * y / 50.0));
    });
    return picture_of(map + "fdf-term - --palette viridis --style " + style);
  };
  for (const std::string style : {"wire", "solid"}) {
    const Frame plain = shown(0, 1, style);
    for (const auto& [offset, scale] :
         {std::pair(101325.05, 1e-4), {0, 1e-52}, {5e18, 1e16}, {-1e9, 1}, {0, 1e200}, {-70, 1}}) {
      const std::string label = fmt::format("{} + {}", offset, scale);
      INFO(label);
      const Frame frame = shown(offset, scale, style);
      CHECK(patch_where(frame, [&](const Cell& cell, int x, int y) {
              return cell != plain.at(x, y);
            }).count <= 2);
    }
  }
}

TEST_CASE(
    "a map is a wireframe while its lines can be told apart, and solid where they would merge") {
  const auto is_wire = [](const std::string& command) {
    const Frame frame = picture_of(command);
    return patch_where(frame, [](const Cell& cell, int, int) {
             return (cell.glyph & ~0xffU) == braille_base;
           }).count > 100;
  };
  CHECK(is_wire("fdf-term maps/42.fdf"));
  CHECK(is_wire("fdf-term maps/peak.fdf"));
  CHECK(!is_wire("fdf-term maps/island.fdf"));
  CHECK(is_wire("fdf-term maps/island.fdf --style wire"));
}

TEST_CASE("a sharp peak stands tall, and noise stays rough however it is thinned") {
  const std::string side = "fdf-term - --yaw 0 --pitch 0";
  const Patch peak =
      drawn(picture_of(piped_map(41, 41, [](int x, int y) { return x == 20 && y == 20; }) + side));
  CHECK(peak.height() >= 10);

  Random random(30);
  const Frame noise = picture_of(piped_map(200, 200, [&](int, int) { return random.whole(1, 9); }) +
                                 from_above + "--style wire --palette viridis");
  CHECK(colored(noise, 0xfde725).count > drawn(noise).count / 30);  // a ninth of the points are 9
}

TEST_CASE("a few points with colours of their own leave the others as they were") {
  const std::string rows = "\n1 2 3 4 5\n2 3 4 5 6\n3 4 5 6 7\n4 5 6 7 8' | " + from_above;
  const Frame plain = picture_of("echo '1 2 3 4 5" + rows + "--header no");
  const Frame one = picture_of("echo '1,0xff0000 2 3 4 5" + rows + "--header no");
  CHECK(patch_where(one, [&](const Cell& cell, int x, int y) {
          return y > 8 && cell != plain.at(x, y);
        }).count == 0);
}

TEST_CASE("in ASCII without colour, high ground is heavy and low ground dotted") {
  const auto plateau = piped_map(12, 12, [](int x, int) { return x >= 6; });
  const Frame frame = picture_of(plateau + from_above + "--glyphs ascii --color none");
  CHECK(lettered(frame, U"#").left >= 40);
  CHECK((lettered(frame, U"#").count > 100 && lettered(frame, U".`").x < 35));
}

TEST_CASE("in the default palettes, what is at 0 or below is blue, and nothing else is") {
  const auto blue_share = [](const std::function<double(int, int)>& height,
                             const std::string& options) {
    const Frame frame =
        picture_of(piped_map(40, 40, height) + from_above + "--style solid " + options);
    const auto is_blue = [](const Cell& cell, int, int) {
      return blue(color_of(cell)) > std::max(red(color_of(cell)), green(color_of(cell))) + 10;
    };
    return 1.0 * patch_where(frame, is_blue).count / drawn(frame).count;
  };
  for (const std::string options : {"", "--background light"}) {
    CHECK(blue_share([](int x, int) { return 115 + 40 * x; }, options) == 0);
    CHECK(blue_share([](int x, int y) { return x + y == 0 ? -1
                                               : x < 20   ? 0
                                                          : 100 * x; },
                     options) == Approx(0.49).epsilon(0.03));
    CHECK(blue_share([](int x, int) { return x < 20 ? 0 : 1 + x / 39 * 9000; }, options) ==
          Approx(0.49).epsilon(0.03));
    CHECK(blue_share([](int x, int) { return -5 - x; }, options) == 1);
  }
}

TEST_CASE("from above, a ridge that runs east is lit from the north") {
  const auto ridge = piped_map(21, 21, [](int, int y) { return 11 - std::abs(y - 10); });
  const Frame frame = picture_of(ridge + from_above + "--style solid --pitch 88 --palette grey");
  CHECK(luma(color_of(frame.at(40, 8))) > 1.2 * luma(color_of(frame.at(40, 15))));
}

TEST_CASE("--exaggeration 1 is true to life, and --range puts two runs on one scale") {
  const Scratch scratch;
  const std::string side = " --yaw 0 --pitch 0 ";
  const std::string ramp =
      "fdf-term " + scratch.write("ramp.asc", "ncols 2\nnrows 2\ncellsize 400\n0 100\n0 100\n") +
      side;
  CHECK(drawn(picture_of(ramp + "--exaggeration 1")).height() == Approx(80.0 / 4 / 2).epsilon(0.1));
  CHECK(drawn(picture_of(ramp + "--exaggeration 2")).height() == Approx(20).epsilon(0.1));

  const auto run_with = [&](double peak) {
    return picture_of(
        piped_map(20, 20,
                  [=](int x, int y) { return x == 16 && y == 3 ? peak : 1 + (x < 8 ? x : 0); }) +
        "fdf-term - --range 0,50" + side);
  };
  const Frame low = run_with(20);
  const Frame high = run_with(40);
  CHECK(patch_where(low, [&](const Cell& cell, int x, int y) {
          return x < 50 && cell != high.at(x, y);
        }).count == 0);
  CHECK(drawn(high).top < drawn(low).top - 1);
}
