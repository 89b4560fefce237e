// An output never costs the user a file, or the terminal.
#include <fmt/format.h>

#include <csignal>

#include "support/checks.hpp"
#include "support/pty.hpp"

using namespace cell3d;
using namespace testing;

TEST_CASE("a failed recording leaves the earlier file, and nothing else") {
  const Scratch scratch;
  const std::string file = scratch.write("old.gif", "earlier");
  const Outcome full = run("ulimit -f 8; donut -o " + file);
  CHECK((full.status == 1 && contains(full.err, "old.gif: File too large")));
  CHECK(contains(run("donut --font 'No Such Font' -o " + file).err, "no such font"));
  CHECK(contains(run("donut -o " + scratch / "missing/a.gif").err, "No such file or directory"));

  Pty pty("exec donut --duration 1e6 -o " + file);
  REQUIRE(pty.wait_for_text("recording: 0%"));
  pty.type("\x03");
  REQUIRE(pty.wait_for_exit());
  CHECK((pty.outcome.status == -SIGINT && pty.terminal.shows("interrupted")));
  CHECK(read_file(file) == "earlier");
  CHECK(run("ls -A " + scratch / "").out == "old.gif\n");
}

TEST_CASE("an image is never sent to a terminal") {
  Pty pty("exec donut --format gif");
  REQUIRE(pty.wait_for_exit());
  CHECK((pty.outcome.status == 2 && !contains(pty.received, "GIF89")));
}

TEST_CASE("the input map is never written over") {
  const Scratch scratch;
  const std::string map = scratch.write("map.txt", "1 2\n3 4\n");
  std::filesystem::create_symlink(map, scratch / "link.txt");
  for (const std::string& command :
       {fmt::format("fdf-term {0} -o {0}", map), fmt::format("fdf-term - -o {0} < {0}", map),
        fmt::format("fdf-term {} -o {}", map, scratch / "link.txt")}) {
    CHECK(contains(run(command).err, "this is an input file"));
  }
  CHECK(read_file(map) == "1 2\n3 4\n");
}

TEST_CASE("nor is any side file that was read for the picture") {
  const Scratch scratch;
  scratch.write("c.obj",
                "mtllib c.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  scratch.write("c.mtl", "newmtl m\nmap_Kd c.png\n");
  scratch.write("g.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n3 4\n");
  const std::string there = "cd " + scratch / " && ";
  REQUIRE(run(there +
              "convert -size 2x2 xc:red c.png && assimp export c.obj t.gltf && "
              "gdal_translate -of ENVI g.asc e.dat && gdalsrsinfo -o wkt1 EPSG:4326 > g.prj && "
              "cp \"$(fc-match -f '%{file}' monospace)\" f.ttf")
              .status == 0);
  for (const auto& [command, side] : {std::pair("mesh-term c.obj", "c.png"),
                                      {"mesh-term c.obj --info", "c.mtl"},
                                      {"mesh-term t.gltf --format png", "t.bin"},
                                      {"fdf-term e.dat --format txt", "e.hdr"},
                                      {"fdf-term g.asc --info", "g.prj"},
                                      {"donut --format png --font ./f.ttf", "f.ttf"}}) {
    INFO(std::string(command));
    const std::string before = read_file(scratch / side);
    const Outcome outcome = run(fmt::format("{}{} -o {}", there, command, side));
    CHECK((outcome.status == 1 && contains(outcome.err, "this is an input file")));
    CHECK(read_file(scratch / side) == before);
    CHECK(run(fmt::format("{}{} -o other-{}", there, command, side)).status == 0);
  }
}

TEST_CASE("--info never replaces a picture") {
  const Scratch scratch;
  const std::string picture = scratch.write("pic.png", "earlier");
  CHECK(run("fdf-term maps/42.fdf --info -o " + picture).status == 2);
  CHECK(read_file(picture) == "earlier");
  run("fdf-term maps/42.fdf --info -o " + scratch / "info.log");
  CHECK(read_file(scratch / "info.log").starts_with("columns: 19\n"));
}

#ifndef __SANITIZE_ADDRESS__  // which cannot start under a memory cap

TEST_CASE("a GIF that runs out of memory says so, and leaves no file") {
  int failures = 0;
  for (int megabytes = 60; megabytes < 240; megabytes += 15) {
    const Scratch scratch;
    const Outcome outcome =
        run(fmt::format("ulimit -v {}000; exec donut --frames 3 --font-size 90 -o {}", megabytes,
                        scratch / "a.gif"));
    INFO(megabytes, " MB: ", outcome.err);
    failures += outcome.status;
    CHECK((outcome.status == 0 || (outcome.status == 1 && contains(outcome.err, "out of memory"))));
    CHECK(run("ls -A " + scratch / "").out == (outcome.status == 0 ? "a.gif\n" : ""));
  }
  CHECK(failures > 0);
}
#endif
