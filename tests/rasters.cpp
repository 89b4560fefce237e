// Binary and packed files. GDAL's own tools, ncgen and numpy make them.
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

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

const std::string grid_facts = "columns: 3\nrows: 2\nmin: 1\nmax: 10\nmean: 4\nholes: 1\n";

void make(const Scratch& scratch, const std::string& commands) {
  const Outcome outcome = run("cd " + scratch / "" + " && set -e && " + commands);
  INFO(commands, ": ", outcome.err);
  REQUIRE(outcome.status == 0);
}

// The heights, row after row.
std::string heights(const std::string& path, ReadOptions options = {}) {
  options.raster_module = CELL3D_GDAL_MODULE;
  const Heightmap map = read_heightmap(path, options);
  std::string text;
  for (const MapRow& row : map.rows) {
    for (const float height : row.heights) text += fmt::format("{:g} ", map.value_of(height));
  }
  return text;
}

// A port of our own on the loopback address, which tells whether anything called.
struct Listener {
  int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};

  Listener() {
    socklen_t size = sizeof address;
    REQUIRE(bind(fd, reinterpret_cast<sockaddr*>(&address), size) == 0);
    REQUIRE(listen(fd, 99) == 0);
    getsockname(fd, reinterpret_cast<sockaddr*>(&address), &size);
  }
  ~Listener() { close(fd); }
  [[nodiscard]] std::string url() const {
    return fmt::format("http://127.0.0.1:{}/a.tif", ntohs(address.sin_port));
  }
  [[nodiscard]] bool was_called() const { return close(accept(fd, nullptr, nullptr)) == 0; }
};

}  // namespace

TEST_CASE("rasters honour no-data, scale and offset, and leave no side files") {
  const Scratch scratch;
  const std::string text = scratch.write("grid.ASC", grid);
  run(fmt::format(
      "gdal_translate -a_scale 0.5 -a_offset 100 {0} {1} && gdal_translate -ot UInt16 {0} {2}",
      text, scratch / "scaled.tif", scratch / "grid.png"));
  std::filesystem::remove(scratch / "grid.png.aux.xml");
  const std::string files = run("ls -A " + scratch / "").out;

  CHECK(info(text).starts_with(grid_facts));
  CHECK(info(scratch / "grid.png").starts_with(grid_facts));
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
  CHECK(contains(text, "range is that of the reduced grid"));
  make(scratch,
       "gdal_create -outsize 3000000 3000000 -co SPARSE_OK=YES -co TILED=YES -co BLOCKXSIZE=16384 "
       "-co BLOCKYSIZE=16384 vast.tif");
  CHECK(contains(info(scratch / "vast.tif"), "over the limit even"));
}

TEST_CASE(
    "each driver reads its file, calls nowhere and writes nothing, whatever the side files name") {
  const Scratch scratch;
  const Listener listener;
  scratch.write("grid.asc", grid);
  make(scratch,
       "gdal_translate -q -a_srs EPSG:4326 -ot Int16 grid.asc seed.tif; "
       "gdal_create -q -outsize 1201 1201 -ot Int16 -burn 7 -a_srs EPSG:4326 -a_ullr 9.9995833333 "
       "61.0004166667 11.0004166667 59.9995833333 tile.tif");
  const std::string pointer = fmt::format(
      R"(<VRTDataset rasterXSize="3" rasterYSize="2"><Metadata><MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata>)"
      R"(<VRTRasterBand dataType="Byte" band="1"><SimpleSource><SourceFilename>/vsicurl/{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)",
      listener.url());
  const std::string extras = fmt::format(
      R"(<PAMDataset><SRS>{0}</SRS><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">/vsicurl/{0}</MDI></Metadata></PAMDataset>)",
      listener.url());
  std::vector<std::string> names;
  std::string commands;
  for (const std::string recipe :
       {"GTiff seed.tif a.gtiff",
        "PNG -ot Byte seed.tif b.png",
        "JPEG -ot Byte seed.tif c.jpg",
        "PNM -ot Byte seed.tif d.pgm",
        "BMP -ot Byte seed.tif e.bmp",
        "netCDF seed.tif f.nc",
        "netCDF -co FORMAT=NC4 seed.tif g.nc",
        "netCDF -co FORMAT=NC4C seed.tif h.grd",
        "HFA seed.tif i.img",
        "ENVI seed.tif j.dat",
        "EHdr seed.tif k.bil",
        "BT seed.tif l.bt",
        "GSAG seed.tif m.grd",
        "GSBG seed.tif n.grd",
        "GS7BG seed.tif o.grd",
        "SAGA seed.tif p.sdat",
        "Terragen -ot Float32 -co MINUSERPIXELVALUE=0 -co MAXUSERPIXELVALUE=99 seed.tif q.ter",
        "SRTMHGT tile.tif N60E010.hgt",
        "DTED tile.tif r.dt1",
        "USGSDEM seed.tif s.dem",
        "AAIGrid seed.tif t.asc"}) {
    commands += "gdal_translate -q -of " + recipe + "; ";
    names.push_back(recipe.substr(recipe.rfind(' ') + 1));
  }
  make(scratch, commands);
  names.emplace_back("u.txt");
  scratch.write("u.txt", "north: 2\nsouth: 0\neast: 3\nwest: 0\nrows: 2\ncols: 3\n1 2 3\n4 5 6\n");
  for (const std::string& name : names) {
    scratch.write(name + ".aux.xml", extras);
    for (const char* side : {".msk", ".ovr", ".aux"}) scratch.write(name + side, pointer);
  }
  scratch.write("pointer.tif", " " + pointer);  // so that it gets as far as GDAL

  const std::string listing = "ls -lA --full-time " + scratch / "";
  const std::string before = run(listing).out;
  for (const std::string& name : names) {
    const std::string text = info(scratch / name);
    INFO(name, ": ", text);
    CHECK((text.starts_with("columns: 3\nrows: 2\n") || contains(text, "rows: 1201\nmin: 7\n")));
  }
  CHECK(contains(info(scratch / "pointer.tif --input-format raster"), "not a raster"));
  CHECK(!listener.was_called());
  CHECK(run(listing).out == before);
  run("GDAL_HTTP_TIMEOUT=1 timeout 3 gdalinfo /vsicurl/" + listener.url());
  CHECK(listener.was_called());  // so it would have told
}

TEST_CASE("a side file's no-data and scale count, also beside a text grid") {
  const Scratch scratch;
  scratch.write("g.asc", "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 59\ncellsize 1\n2 7\n4 6\n");
  make(scratch,
       "gdal_translate -q g.asc g.tif; gdalsrsinfo -o wkt_esri --single-line EPSG:4326 > g.prj");
  for (const std::string name : {"g.asc", "g.tif"}) {
    scratch.write(
        name + ".aux.xml",
        R"(<PAMDataset><PAMRasterBand band="1"><NoDataValue>7</NoDataValue><Offset>100</Offset><Scale>-0.5</Scale></PAMRasterBand></PAMDataset>)");
    CHECK(heights(scratch / name) == "99 nan 98 97 ");
    CHECK(heights(scratch / name, {.no_data = 2}) == "nan 96.5 98 97 ");
  }
  CHECK(read_heightmap(scratch / "g.asc").row_spacing == doctest::Approx(2));
}

TEST_CASE(
    "signed bytes, a negative x step, an undeclared void and a symlinked tile mean what they do to "
    "GDAL") {
  const Scratch scratch;
  scratch.write("g.asc", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n200 7\n");
  scratch.write("void.asc", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n-32768 7\n");
  make(scratch,
       "gdal_create -q -outsize 1 1 -burn 200 -co PIXELTYPE=SIGNEDBYTE signed.tif;"
       "gdal_translate -q -a_ullr 2 1 0 0 g.asc west.tif; gdal_translate -q void.asc void.tif;"
       "head -c 2884802 /dev/zero > blob; ln -s blob N44W072.hgt");
  CHECK(heights(scratch / "signed.tif") == "-56 ");
  CHECK(heights(scratch / "west.tif") == "7 200 ");
  CHECK(heights(scratch / "void.tif") == "nan 7 ");
  CHECK(info(scratch / "N44W072.hgt").starts_with("columns: 1201\n"));
}

TEST_CASE("netCDF's variables and bands are listed, and chosen by name and number") {
  const Scratch scratch;
  scratch.write("run.cdl",
                "netcdf run { dimensions: t = 2, y = 2, x = 2; variables: double y(y), x(x), u(t, "
                "y, x), v(y, x);"
                "data: y = 0, 1; x = 0, 1; u = 1, 2, 3, 4, 5, 6, 7, 8; v = 9, 8, 7, _; }");
  make(scratch, "ncgen -o run.nc run.cdl; gzip -k run.nc");
  CHECK(contains(info(scratch / "run.nc"), "--variable one of: u, v"));
  CHECK(contains(info(scratch / "run.nc --variable u"), "of 2"));
  CHECK(heights(scratch / "run.nc", {.variable = "u", .band = 2}) == "7 8 5 6 ");
  CHECK(heights(scratch / "run.nc.gz", {.variable = "v"}) == "7 nan 9 8 ");
  CHECK(contains(info(scratch / "run.nc --variable u --band 3"), "no band 3"));
}

TEST_CASE("a colour image is refused unless a band is chosen, and a grey one is read") {
  const Scratch scratch;
  scratch.write("c.ppm", "P3 2 1 255 10 20 30 40 50 60\n");
  scratch.write("g.ppm", "P3 2 1 255 10 10 10 40 40 40\n");
  make(scratch,
       "convert c.ppm PNG24:c.png; convert c.ppm PNG8:table.png; convert g.ppm PNG24:g.png");
  for (const char* name : {"c.png", "table.png"}) CHECK(contains(info(scratch / name), "--band"));
  CHECK(heights(scratch / "c.png", {.band = 2}) == "20 50 ");
  CHECK(heights(scratch / "g.png") == "10 40 ");
}

TEST_CASE("numpy's arrays, in every order and type") {
  const Scratch scratch;
  scratch.write("make.py", R"(import numpy as np
a = np.array([[1, 2, 3], [4, 5, 60]])
for i, kind in enumerate(['<f8', '>f8', '<f4', '<f2', '>i2', '<u4', '<i8', 'i1']):
    np.save(f'c{i}', a.astype(kind)); np.save(f'f{i}', np.asfortranarray(a.astype(kind)))
np.save('c3d', np.stack([a * 0, a, -a])); np.save('f3d', np.asfortranarray(np.stack([a * 0, a, -a])))
np.savez_compressed('both', u=-a, v=a); np.savez('one', a); np.savetxt('a.txt.gz', a, header='heights')
np.save('objects', a.astype(object)); np.save('complex', a * 1j); np.save('image', np.zeros((9, 9, 3)))
with open('claim.npy', 'wb') as file:
    np.lib.format.write_array_header_1_0(file, dict(descr='<f8', fortran_order=True, shape=(60000, 60000)))
)");
  make(scratch, "/usr/bin/python3 make.py; head -c -1 c3d.npy > cut.npy");
  const std::string expected = "1 2 3 4 5 60 ";
  for (const std::string order : {"c", "f"}) {
    for (int i = 0; i < 8; ++i)
      CHECK(heights(scratch / fmt::format("{}{}.npy", order, i)) == expected);
    CHECK(heights(scratch / (order + "3d.npy"), {.band = 2}) == expected);
  }
  CHECK(heights(scratch / "both.npz", {.variable = "v"}) == expected);
  CHECK(heights(scratch / "one.npz") == expected);
  CHECK(heights(scratch / "a.txt.gz") == expected);
  for (const auto& [name, cause] : {std::pair("both.npz", "one of: u, v"),
                                    {"objects.npy", "not real numbers"},
                                    {"complex.npy", "not real numbers"},
                                    {"image.npy", "--band"},
                                    {"claim.npy", "over the limit"},
                                    {"cut.npy", "cut short"}}) {
    CHECK_THROWS_WITH(heights(scratch / name), doctest::Contains(cause));
  }
}

TEST_CASE("a map is read through gzip, zip and a pipe") {
  const Scratch scratch;
  scratch.write("g.asc", grid);
  make(scratch,
       "gdal_translate -q g.asc g.tif; gdal_translate -q -of ENVI g.asc e.dat; gzip -k g.asc "
       "g.tif; echo hi > README.txt;"
       "zip -q text.zip README.txt g.asc; zip -q envi.zip e.dat e.hdr; (head -n 3 g.asc | gzip; "
       "tail -n +4 g.asc | gzip) > parts.gz");
  for (const char* name : {"g.asc.gz", "g.tif.gz", "text.zip", "envi.zip", "parts.gz"}) {
    INFO(std::string(name));
    CHECK(info(scratch / name).starts_with(grid_facts));
    CHECK(run("cat " + scratch / name + " | fdf-term --info -").out.starts_with(grid_facts));
  }
  CHECK(contains(run("yes 1 | gzip -1 | fdf-term -").err, "limit of 65536 rows"));
}

TEST_CASE("a file that is cut short, or shrinks while it is read, is an error") {
  const Scratch scratch;
  make(scratch,
       "convert -seed 1 -size 300x300 xc: +noise Random -colorspace Gray -depth 8 a.png; convert "
       "a.png a.jpg;"
       "for f in tif nc; do gdal_translate -q a.png a.$f; done; gdal_translate -q -ot Float32 "
       "a.png f.nc; gdal_translate -q -of ENVI a.png a.dat;"
       "seq 90000 | xargs -n 300 > a.txt; gzip -k a.txt; zip -q a.zip a.txt");
  for (const char* name :
       {"a.png", "a.jpg", "a.tif", "a.nc", "f.nc", "a.dat", "a.txt.gz", "a.zip"}) {
    INFO(std::string(name));
    CHECK(run("fdf-term --info " + scratch / name).status == 0);
    std::filesystem::resize_file(scratch / name,
                                 std::filesystem::file_size(scratch / name) * 9 / 10);
    CHECK(run("fdf-term --info " + scratch / name).status == 1);
  }
  const auto shrink = [&](double share) {
    if (share > 0) std::filesystem::resize_file(scratch / "a.txt", 100'000);
  };
  CHECK_THROWS_WITH(read_heightmap(scratch / "a.txt", {.progress = shrink}),
                    doctest::Contains("shrank"));
}

TEST_CASE("without GDAL, binary data says how to get it") {
  CHECK_THROWS_WITH(parse_heightmap({"II*\0", 4}, "m", {.raster_module = "/none.so"}),
                    doctest::Contains("scripts/run --gdal"));
}

TEST_CASE("a netCDF-4 file is read without its lock, which belongs to the writer") {
  const Scratch scratch;
  scratch.write("g.asc", grid);
  make(scratch, "gdal_translate -q -co FORMAT=NC4 g.asc run.nc");
  // Any try for the lock would fail while flock(1) holds it.
  const Outcome outcome = run(fmt::format("flock {0} fdf-term --info {0}", scratch / "run.nc"));
  CHECK_MESSAGE(outcome.out.starts_with(grid_facts), outcome.err);
}

TEST_CASE("GDAL's plugins are loaded, since netCDF is one on some systems") {
  const Scratch scratch;
  make(scratch, "gdal_create -q -outsize 2 2 a.tif; touch gdal_netCDF.so");
  const Outcome outcome = run(fmt::format("LD_DEBUG=files GDAL_DRIVER_PATH={} fdf-term --info {}",
                                          scratch / "", scratch / "a.tif"));
  CHECK(contains(outcome.err, "gdal_netCDF.so"));
}

TEST_CASE("one wrong byte in a gzip or a zip is an error, and a member's name may be any text") {
  const Scratch scratch;
  scratch.write("make.py", R"(import gzip, zipfile
text = b'1 2\n3 4\n'
with zipfile.ZipFile('good.zip', 'w') as file: file.writestr('h\u00f6he.txt', text)
open('bad.zip', 'wb').write(open('good.zip', 'rb').read().replace(b'3 4', b'9 4'))
open('bad.gz', 'wb').write(gzip.compress(text, 0).replace(b'3 4', b'9 4'))
)");
  make(scratch, "/usr/bin/python3 make.py");
  CHECK(heights(scratch / "good.zip", {.variable = "höhe.txt"}) == "1 2 3 4 ");
  for (const char* name : {"bad.zip", "bad.gz"})
    CHECK_THROWS_WITH(heights(scratch / name), doctest::Contains("damaged"));
}

TEST_CASE("a raster's mask or alpha makes holes") {
  const Scratch scratch;
  scratch.write("g.pgm", "P2 3 1 255 7 0 9\n");
  make(scratch,
       "convert g.pgm g.png; gdal_translate -q -b 1 -mask 1 --config GDAL_TIFF_INTERNAL_MASK YES "
       "g.png masked.tif;"
       "gdal_translate -q -b 1 -b 1 -colorinterp gray,alpha g.png alpha.tif");
  CHECK(heights(scratch / "g.png") == "7 0 9 ");
  CHECK(heights(scratch / "masked.tif") == "7 nan 9 ");
  CHECK(heights(scratch / "alpha.tif") == "7 nan 9 ");
}

TEST_CASE("a grid's points are at its cells' centres, in any quarter of the globe") {
  const Scratch scratch;
  const std::string rows = "cellsize 2\n1 2\n3 4\n";
  for (const std::string origin :
       {"xllcorner -72\nyllcorner -36\n", "xllcenter -71\nyllcenter -35\n"}) {
    const std::string text =
        info(scratch.write("g.asc", fmt::format("ncols 2\nnrows 2\n{}{}", origin, rows)));
    CHECK_MESSAGE(contains(text, "extent: -72 -36 -68 -32\n"), text);
  }
  make(scratch,
       "gdal_translate -q -a_srs EPSG:4326 g.asc sw.tif; gdal_translate -q -a_ullr 68 36 72 32 "
       "sw.tif ne.tif");
  CHECK(contains(info(scratch / "sw.tif"), "max_at: column 2, row 2, 35.00 S 69.00 W\n"));
  CHECK(contains(info(scratch / "ne.tif"), "max_at: column 2, row 2, 33.00 N 71.00 E\n"));
}
