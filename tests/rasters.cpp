// Rasters through the GDAL module. GDAL's own tools make the files.
#include <fmt/format.h>

#include "cell3d/heightmap/read.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

using namespace cell3d;
using namespace testing;

namespace {

// Three by two points at about 60° north.
constexpr std::string_view grid =
    "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 59.99\ncellsize 0.01\nNODATA_value 99\n1 2 3\n4 99 "
    "10\n";

std::string info(const std::string& path) {
  const Outcome outcome = run("fdf-term --info " + path);
  return outcome.out + outcome.err;
}

}  // namespace

TEST_CASE("rasters honour no-data, scale and offset, and leave no side files") {
  const Scratch scratch;
  const std::string text = scratch.write("grid.ASC", grid);
  run(fmt::format(
      "gdal_translate -a_scale 0.5 -a_offset 100 {0} {1} && gdal_translate -ot UInt16 {0} {2}",
      text, scratch / "scaled.tif", scratch / "grid.png"));
  std::filesystem::remove(scratch / "grid.png.aux.xml");
  const std::string files = run("ls -A " + scratch / "").out;

  CHECK(info(text) == "columns: 3\nrows: 2\nmin: 1\nmax: 10\nmean: 4\nholes: 1\ncolored: 0\n");
  CHECK(info(scratch / "grid.png") == info(text));
  CHECK(contains(info(scratch / "scaled.tif"), "min: 100.5\nmax: 105\nmean: 102\nholes: 1\n"));
  CHECK(run("ls -A " + scratch / "").out == files);
}

TEST_CASE("an SRTM tile is big-endian, and at 60° north half as wide as it is long") {
  const Scratch scratch;
  std::string tile(2UL * 1201 * 1201, '\0');
  tile.replace(0, 4, {'\x01', '\x02', '\x80', '\x00'});
  const Heightmap map =
      read_heightmap(scratch.write("N60E010.hgt", tile), {.raster_module = CELL3D_GDAL_MODULE});
  CHECK(map.rows[0].height(0) == 258);
  CHECK(std::isnan(map.rows[0].height(1)));
  CHECK(map.row_spacing == doctest::Approx(1 / std::cos(glm::radians(60.5))));
}

TEST_CASE("a palette of greys gives its greys, and north is up whichever way rows run") {
  const Scratch scratch;
  run(fmt::format("convert {} PNG8:{}", scratch.write("grey.pgm", "P2 3 1 255 26 100 229\n"),
                  scratch / "grey.png"));
  CHECK(contains(info(scratch / "grey.png"), "min: 26\nmax: 229\n"));
  const std::string northward = scratch.write("up.xyz", "0 5 1\n1 5 2\n0 6 3\n1 6 4\n");
  CHECK(read_heightmap(northward, {.raster_module = CELL3D_GDAL_MODULE}).rows[0].height(0) == 3);
}

TEST_CASE("a raster over the limit is read smaller") {
  const Scratch scratch;
  run("gdal_create -outsize 100000 4 -burn 7 " + scratch / "long.tif");
  const std::string text = info(scratch / "long.tif");
  CHECK(text.starts_with("columns: 50000\nrows: 2\nmin: 7\n"));
  CHECK(contains(text, "100000x4 is over the limit"));
}

TEST_CASE("what is not a self-contained raster is refused") {
  const Scratch scratch;
  run(fmt::format("gdal_translate -of VRT {} {}", scratch.write("grid.asc", grid),
                  scratch / "pointer.tif"));
  CHECK(contains(info(scratch / "pointer.tif"), "not a raster"));
  CHECK(contains(info(scratch.write("junk.png", "junk")), "not a raster"));
  CHECK(run("fdf-term " + scratch.write("cut.asc", grid.substr(0, grid.size() - 8))).status == 1);
  CHECK(contains(info("--input-format raster -"), "named file"));
  CHECK_THROWS_WITH(read_heightmap(scratch / "grid.asc", {.raster_module = scratch / "none.so"}),
                    doctest::Contains("scripts/run --gdal"));
}
