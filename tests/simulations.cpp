// The steps of a run, also while it is still being written.
#include "support/grids.hpp"
#include "support/pty.hpp"
#include "terminal/clock.hpp"

using namespace cell3d;
using namespace testing;

TEST_CASE("a folder is a series in natural order, and three equal blocks are steps") {
  const Scratch scratch;
  for (const int step : {10, 9, 1})
    scratch.write(fmt::format("run_t{}.csv", step), fmt::format("7,1\n2,{}\n", 10 * step));
  scratch.write("settings.txt", "dt = 1\n");
  CHECK(contains(status_of(scratch / "" + " --step 2"), "run_t9.csv 2x2  1 to 100  2/3"));
  const std::string blocks =
      "y,10,20,30\n5,7,1,2\n6,2,9,1\n\n5,1,1,8\n6,3,9,1\n\n5,4,1,2\n6,2,0,7\n";
  const Heightmap second = parse_heightmap(blocks, "b.csv", {.step = 1});
  CHECK((second.bands == 3 && rows_of(second) == "3 9 1 / 1 1 8"));
  CHECK(parse_heightmap(blocks + "\n5,1,1,1\n", "b.csv", {.is_growing = true}).bands == 3);
}

TEST_CASE("steps that come only in order are read once") {
  const Grids grids;
  grids.python("np.savez_compressed('run', u=np.arange(600.).reshape(100, 2, 3))");
  StepReader reader(grids.scratch / "run.npz");
  CHECK(rows_of(reader.read({.step = 1})) == "6 7 8 / 9 10 11");
  std::filesystem::remove(grids.scratch / "run.npz");
  const Heightmap last = reader.read({.step = 99});
  CHECK((last.statistics.min == 594 && last.statistics.count == 6));
}

TEST_CASE("--watch takes in new records, stays with the newest until a key, and keeps its mark") {
  Grids grids;
  const std::string file = grids.scratch / "run.nc";
  const auto grow_to = [&](const std::string& values) {
    std::filesystem::rename(
        grids.netcdf("dimensions: t=UNLIMITED, y=2, x=2; variables: float v(t,y,x); data: v=" +
                     values + ";"),
        file);
  };
  grow_to("1,2,3,4, 1,2,3,5");
  Pty pty("exec fdf-term --color none --watch " + file, {.size = {120, 24}});
  REQUIRE(pty.wait_for_text("2/2"));
  pty.type("t");
  REQUIRE(pty.wait_for_text("v 5"));
  grow_to("1,2,3,4, 1,2,3,5, 1,2,3,1e9");
  CHECK((pty.wait_for_text("3/3") && pty.terminal.shows("column 2, row 2, v 1e+09")));
  grow_to("1,2,3,4, 1,2,3,5, 1,2,3,1e9, 1,2,3,6, _,_,_,_");
  CHECK((pty.wait_for_text("4/5") && pty.terminal.shows("1 to 6")));  // the scale has recovered
  pty.type(",,,");
  REQUIRE(pty.wait_for_text("2/5"));
  grow_to("1,2,3,4, 1,2,3,5, 1,2,3,1e9, 1,2,3,6, 1,2,3,4, 1,2,3,4");
  CHECK(pty.wait_for_text("2/6"));
}

TEST_CASE("--watch takes in a folder's new files, and shows a writer that never pauses") {
  const Scratch scratch;
  scratch.write("s1.fdf", "1 2\n3 4\n");
  Pty pty("exec fdf-term --color none --watch " + scratch / "");
  REQUIRE(pty.wait_for_text("s1.fdf"));
  scratch.write("s2.fdf", "1 2\n3 7\n");
  CHECK(pty.wait_for_text("s2.fdf 2x2  1 to 7  2/2"));
  CHECK(pty.wait_until([&] {
    std::filesystem::rename(scratch.write(".new", "1 2\n3 9\n"), scratch / "s2.fdf");
    return pty.terminal.shows("1 to 9");
  }));
}

TEST_CASE("reading a later step of a netCDF-4 file prints nothing over the picture") {
  Grids grids;
  Pty pty(
      "exec fdf-term --color none " +
      grids.netcdf("dimensions: t=2, y=2, x=2; variables: float v(t,y,x); data: v=1,2,3,4,1,2,3,5;",
                   "nc4"));
  REQUIRE(pty.wait_for_text("1/2"));
  pty.type(".");
  REQUIRE(pty.wait_for_text("2/2"));
  CHECK(!contains(pty.received, "HDF5"));
}

TEST_CASE("--watch can start while its file is being written") {
  const Scratch scratch;
  Pty pty("exec fdf-term --color none --watch " + scratch.write("run.fdf", "1 2\n3 -"));
  const double started = seconds_now();
  CHECK(pty.wait_until([&] {
    const bool is_done = seconds_now() > started + 1;
    std::filesystem::rename(scratch.write("new", is_done ? "1 2\n3 -7\n" : "1 2\n3 -"),
                            scratch / "run.fdf");
    return pty.terminal.shows("-7 to 3");
  }));
}
