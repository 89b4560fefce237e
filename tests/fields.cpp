// Showing a field truly: its palette, its scale and its gaps.
#include "support/emulator.hpp"
#include "support/grids.hpp"
#include "support/picture.hpp"

using namespace cell3d;
using namespace testing;

TEST_CASE(
    "a field has a field's palette and no exaggeration, and only a map with a north shows N") {
  const Scratch scratch;
  const auto list = [&](const std::string& header, int low) {
    return scratch.write("f.csv", fmt::format("{}\n0,0,{}\n1,0,5\n0,1,7\n1,1,9\n", header, low));
  };
  const auto looks_like = [](const std::string& file, const std::string& palette) {
    return picture_of("fdf-term " + file) ==
           picture_of("fdf-term --palette " + palette + " " + file);
  };
  CHECK(looks_like(list("x,y,T (K)", 1), "viridis"));
  CHECK(looks_like(list("x,y,u [m/s]", -6), "blue-red"));
  CHECK(looks_like(list("x,y,z (ft)", 1), "terrain"));
  CHECK(status_of(list("x,y,T (K)", 1)).ends_with("T K  1 to 9\n"));
  CHECK(contains(status_of(list("lon,lat,z", 1)), "N↗"));
  CHECK(contains(status_of(list("lon,lat,z", 1) + " --yaw 90"), "N→"));
  CHECK(!contains(status_of("maps/42.fdf"), "N"));
}

TEST_CASE("from straight above a linear palette is unshaded, and blue-red has 0 in its middle") {
  const std::string ridge = piped_map(9, 9, [](int x, int) {
    return x < 2 || x > 6 ? -2 : x == 4 ? 8 : 0;
  });
  const std::string above =
      ridge + "fdf-term - --projection parallel --style solid --glyphs halves --palette ";
  const Frame grey = picture_of(above + "'#000000,#ffffff'");
  CHECK(luma(testing::color_of(grey.at(39, 12))) > 230);
  CHECK(testing::color_of(grey.at(36, 12)) == testing::color_of(grey.at(43, 12)));
  const Rgb at_zero = testing::color_of(picture_of(above + "blue-red").at(31, 12));
  CHECK((luma(at_zero) > 200 && std::abs(red(at_zero) - blue(at_zero)) < 20));
}

TEST_CASE("--log draws the logarithms and tells the file's values, and --range clips") {
  const Scratch scratch;
  const std::string powers = scratch.write("p.fdf", "0.01 1 100\n1000 0 10\n");
  CHECK(picture_of("fdf-term --log " + powers) ==
        picture_of("fdf-term --palette viridis " + scratch.write("e.fdf", "-2 0 2\n3 nan 1\n")));
  CHECK(contains(status_of("--log " + powers), "0.01 to 1000  log  1 hole"));
  CHECK(contains(run("fdf-term --log " + powers).err, "1 more are holes"));
  CHECK(run("echo '0 -1' | fdf-term --log -").status == 1);
  CHECK(run("fdf-term --log --range 0,5 " + powers).status == 2);
  const auto lines = [&](const std::string& peak) {
    return text_of(picture_of("fdf-term --color none --range 0,5 " +
                              scratch.write("r.fdf", "1 2 1\n2 " + peak + " 1\n1 1 3\n")));
  };
  CHECK(lines("9000") == lines("5"));
}

TEST_CASE("masked land is a gap with no marked coast, while a small hole is still marked") {
  const auto ocean = [](bool has_hole) {
    return piped_map(120, 80, [=](int x, int y) {
      const bool is_land =
          std::hypot(x - 30, y - 40) < 18 + 6 * std::sin(y / 2.0) || (y == 40 && x < 70);
      return is_land || (has_hole && x == 100 && y == 20) ? NAN : x;
    });
  };
  CHECK(lettered(picture_of(ocean(false) + "fdf-term -"), U"▒").count == 0);
  CHECK(lettered(picture_of(ocean(true) + "fdf-term -"), U"▒").count == 1);
}

TEST_CASE("the lowest lines of viridis are not the magenta of a hole") {
  const Frame frame = picture_of("fdf-term maps/peak.fdf --palette viridis --glyphs braille");
  CHECK(drawn(frame).count > 300);
  CHECK(patch_where(frame, [](const Cell& cell, int, int) {
          const Rgb color = color_of(cell);
          return std::min(red(color), blue(color)) > green(color) + 100;
        }).count == 0);
}

TEST_CASE("however tall a map is made, it shows") {
  CHECK(drawn(picture_of("fdf-term maps/island.fdf --exaggeration 1e9")).count > 15);
  CHECK(drawn(picture_of("fdf-term maps/42.fdf --z-scale 1000")).count > 15);
}
