// fdf-term as an instrument: its status line, read-outs, series and watched files.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/checks.hpp"
#include "support/picture.hpp"
#include "support/pty.hpp"
#include "viewer/files.hpp"

using namespace cell3d;
using namespace testing;

namespace {

std::string legend_of(const std::string& command, Size size = {80, 24}) {
  const std::string text = text_of(picture_of(command + " --legend --color none", size));
  return text.substr(text.rfind('\n', text.size() - 2) + 1);
}

// Rows run north, 10 m apart, and the summit is in the first of them.
const std::string south_up = ",500,510,520\n7000,1,9,2\n7010,3,4,NA\n7020,0.5,6,5\n";

}  // namespace

TEST_CASE("one row of 80 columns has the name, size, range, exaggeration and holes") {
  const Scratch scratch;
  const std::string pressure =
      scratch.write(std::string(90, 'a') + "-17.fdf", "101325.09 101325.20\n101325.1 nan\n");
  const std::string row = legend_of("fdf-term --exaggeration 2.5 --yaw 90 " + pressure);
  CHECK(contains(row, "aa-17.fdf 2x2  101325.09 to 101325.2  z x2.5  1 hole\n"));
  CHECK(!contains(text_of(picture_of("fdf-term " + pressure)), "2x2"));
  // The automatic scale is told truly: giving it back draws the same picture.
  const std::string ramp =
      "fdf-term " + scratch.write("ramp.asc", "ncols 2\nnrows 2\ncellsize 500\n0 100\n0 100\n");
  const std::string told = legend_of(ramp);
  CHECK(picture_of(ramp) ==
        picture_of(ramp + " --exaggeration " +
                   std::to_string(std::stod(told.substr(told.find("z x") + 3)))));
}

TEST_CASE("t and b go to the extremes, and a read-out gives the file's own row and coordinates") {
  const Scratch scratch;
  const std::string map = scratch.write("up.csv", south_up);
  Pty pty("exec fdf-term --projection parallel " + map);
  REQUIRE(pty.wait_for_text("3x3"));
  pty.type("\x1b[<0;40;23M\x1b[<0;40;23m");
  CHECK(pty.wait_for_text("column 2, row 1, x 510, y 7000, height 9"));
  pty.type("b");
  CHECK(pty.wait_for_text("column 1, row 3, x 500, y 7020, height 0.5"));
  const Patch pin = lettered(pty.terminal.screen(), U"@");
  CHECK((pin.count == 1 && std::abs(pin.x - 40) < 1 && std::abs(pin.y - 11.5) < 1));
  pty.type("t");
  CHECK(pty.wait_for_text("height 9"));
  CHECK(
      contains(run("fdf-term --info " + map).out, "cell_size: 10 10\nextent: 495 6995 525 7025\n"));

  std::string tile(2UL * 1201 * 1201, '\0');
  tile[2UL * (1201 * 300 + 900) + 1] = 9;
  CHECK(contains(run("fdf-term --info " + scratch.write("N44W072.hgt", tile)).out,
                 "max_at: column 901, row 301, 44.75000 N 71.25000 W\n"));
}

TEST_CASE("names that differ only in a number are sorted by it") {
  const auto sorted = [](std::vector<std::string> names) {
    sort_by_number(names);
    return fmt::format("{}", fmt::join(names, " "));
  };
  CHECK(sorted({"s10.csv", "s1.csv", "s100.csv", "s12.csv"}) == "s1.csv s10.csv s12.csv s100.csv");
  CHECK(sorted({"t0.5.dat", "t0.25.dat", "t0.125.dat"}) == "t0.125.dat t0.25.dat t0.5.dat");
  CHECK(sorted({"b2.csv", "a1.csv"}) == "b2.csv a1.csv");
  CHECK(sorted({"r2-b.csv", "r1-a.csv"}) == "r2-b.csv r1-a.csv");
}

TEST_CASE("a series has one scale and camera, and keys and --play step through it") {
  const Scratch scratch;
  for (const int step : {1, 2, 10})
    scratch.write(fmt::format("s{}.fdf", step),
                  fmt::format("1 1 1 1\n1 1 1 1\n1 1 1 {}\n", 3 * step));
  scratch.write("s11.fdf", "nan nan nan nan\nnan nan nan nan\nnan nan nan nan\n");
  const std::string all = "fdf-term --glyphs braille " + scratch / "s*.fdf";
  CHECK(contains(legend_of(all), "s1.fdf 4x3  1 to 30  1/4"));
  CHECK(contains(legend_of(all + " --play --time 7"), "s10.fdf 4x3  1 to 30  3/4"));
  const Frame first = picture_of(all);
  const Frame third = picture_of(all + " --play --time 7");
  CHECK(third == picture_of(all + " --step 3"));
  CHECK(first != third);
  CHECK(patch_where(first, [&](const Cell& cell, int x, int y) {
          return x < 20 && cell != third.at(x, y);
        }).count == 0);

  const std::string cast = run(all + " --play --legend --fps 1 --format cast").out;
  CHECK((std::ranges::count(cast, '\n') == 13 && contains(cast, "every point is a hole")));

  Pty pty("exec " + all);
  REQUIRE(pty.wait_for_text("1/4"));
  pty.type(".");
  CHECK((pty.wait_for_text("s2.fdf") && pty.terminal.shows("--step 2")));
  pty.type(",,");
  CHECK(pty.wait_for_text("every point is a hole"));
}

TEST_CASE("a file's bands are a series, whose length does not add to the memory") {
  const Scratch scratch;
  const auto peak_memory = [&](int steps) {
    const std::string file = scratch / "run.npy";
    run(
        fmt::format("/usr/bin/python3 -c \"import numpy as np; np.save('{}', np.arange({} * 9e4, "
                    "dtype='f4').reshape(-1, 300, 300))\"",
                    file, steps));
    CHECK(contains(legend_of("fdf-term " + file),
                   fmt::format("0 to {}  1/{}", steps * 90'000 - 1, steps)));
    return run(fmt::format(
                   "ASAN_OPTIONS=quarantine_size_mb=0 exec fdf-term {} --play --fps 8 -o {}", file,
                   scratch / "run.cast"))
        .megabytes;
  };
  const double few = peak_memory(4);
  CHECK(peak_memory(90) < few + 8);
}

TEST_CASE("--watch follows a file, keeps the view, and marks a bad one as stale") {
  const Scratch scratch;
  const std::string file = scratch.write("run.csv", "2,9\n4,1\n");
  Pty pty("exec fdf-term --color none --watch " + file);
  REQUIRE(pty.wait_for_text("1 to 9"));
  pty.type("h");
  REQUIRE(pty.wait_for_text("--yaw 50"));
  const auto changes_to = [&](const std::string& text, std::string_view shown) {
    const Frame before = pty.terminal.screen();
    std::filesystem::rename(scratch.write("new", text), file);
    return pty.wait_until(
        [&] { return pty.terminal.screen() != before && pty.terminal.shows(shown); });
  };
  CHECK(changes_to("3,5\n4,6\n", "1 to 9"));
  scratch.write("run.csv", "3,50\n4,6\n");
  CHECK((pty.wait_for_text("1 to 50") && pty.terminal.shows("--yaw 50")));
  const int good = drawn(pty.terminal.screen()).count;
  CHECK(changes_to("3,50\n4,6x\n", "STALE: "));
  CHECK((pty.wait_for_text("'6x'") && drawn(pty.terminal.screen()).count > good));
  CHECK(changes_to("nan,nan\nnan,nan\n", "every point is a hole"));
  pty.wait(0.3);
  CHECK((!pty.terminal.shows("STALE") && lettered(pty.terminal.screen(), U"x").count > 100));
  const std::size_t sent = pty.received.size();
  pty.wait(0.6);
  CHECK(pty.received.size() == sent);
  pty.type("q");
  CHECK((pty.wait_for_exit() && pty.outcome.status == 0));
}

TEST_CASE(
    "the notice that a file has more bands comes only with the first, and --info follows --step") {
  const Scratch scratch;
  const std::string file = scratch / "run.npy";
  run("/usr/bin/python3 -c \"import numpy as np; np.save('" + file +
      "', np.arange(60.0).reshape(3, 4, 5))\"");
  CHECK(contains(run("fdf-term " + file).err, "band 1 of 3"));
  CHECK(run("fdf-term --step 2 " + file).err.empty());
  CHECK(run("fdf-term --play --frames 2 " + file).err.empty());
  CHECK(contains(run("fdf-term --step 2 --info " + file).out, "min: 20\n"));
}

TEST_CASE("--watch sees a file that is rewritten in place at the same size") {
  const Scratch scratch;
  Pty pty("exec fdf-term --color none --watch " + scratch.write("run.csv", "2,7\n4,1\n"));
  REQUIRE(pty.wait_for_text("1 to 7"));
  for (const std::string highest : {"8", "9"}) {
    scratch.write("run.csv", "2," + highest + "\n4,1\n");
    CHECK(pty.wait_for_text("1 to " + highest));
  }
}

TEST_CASE("--range is the scale of every step of a series") {
  const Scratch scratch;
  const std::string first = scratch.write("s1.fdf", "1 2\n3 4\n");
  const std::string second = scratch.write("s2.fdf", "1 2\n3 90\n");
  const std::string both = "fdf-term --range 0,8 " + first + " " + second;
  CHECK(contains(legend_of(both), " 0 to 8 "));
  CHECK(contains(legend_of(both + " --step 2"), " 0 to 8 "));
  CHECK(picture_of(both) == picture_of("fdf-term --range 0,8 " + first));
}

TEST_CASE("a map in degrees at --exaggeration 1 looks like the same ground in metres") {
  const Scratch scratch;
  const std::string heights = "0 0 0\n0 900 0\n0 0 300\n";
  // At 60° north a degree of longitude is half of 111.195 km.
  const std::string metres = scratch.write(
      "m.asc", "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1111.95\n" + heights);
  run(fmt::format("gdal_translate -a_srs EPSG:4326 -a_ullr 0 60.015 0.06 59.985 {} {}", metres,
                  scratch / "d.tif"));
  const Frame expected = picture_of("fdf-term --exaggeration 1 " + metres);
  const auto cells_unlike = [&](const std::string& exaggeration) {
    const Frame seen =
        picture_of("fdf-term --exaggeration " + exaggeration + " " + scratch / "d.tif");
    return patch_where(seen, [&](const Cell& cell, int x,
                                 int y) { return cell.glyph != expected.at(x, y).glyph; })
        .count;
  };
  CHECK(cells_unlike("1") < 10);
  CHECK(cells_unlike("2") > 50);
}
