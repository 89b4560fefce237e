// Reading scientists' files: axes, units, marks and dates.
#include "support/grids.hpp"

#include "readers/formats.hpp"

using namespace cell3d;
using namespace testing;
using doctest::Approx;

TEST_CASE("netCDF's axes are known by unit, attribute or name, in any order and either way round") {
  Grids grids;
  for (
      const std::string& body : {
          "dimensions: a=3, b=2; variables: double a(a), b(b), v(b,a);" + east_and_north +
              "data: a=10,11,12; b=51,50; v=1,2,9,4,5,6;",
          "dimensions: a=3, b=2; variables: double a(a), b(b), v(a,b);" + east_and_north +
              "data: a=10,11,12; b=50,51; v=4,1,5,2,6,9;",
          "dimensions: a=3, b=2, t=2; variables: double a(a), b(b), v(b,a,t);" + east_and_north +
              "data: a=12,11,10; b=51,50; v=9,0,2,0,1,0,6,0,5,0,4,0;",
          std::string("dimensions: lon=3, lat=2; variables: float lon(lon), lat(lat), v(lon,lat); "
                      "data: lon=10,11,12; lat=51,50; v=1,4,2,5,9,6;"),
          std::string(
              R"(dimensions: i=3, j=2; variables: float XLONG(j,i), XLAT(j,i), v(j,i); v:coordinates="XLONG XLAT";
                          XLONG:units="degree_east"; XLAT:units="degree_north";
                          data: XLONG=10,11,12,10,11,12; XLAT=50,50,50,51,51,51; v=4,5,6,1,2,9;)"),
      }) {
    INFO(body);
    const Heightmap map = grid_of(grids.netcdf(body));
    CHECK(rows_of(map) == "1 2 9 / 4 5 6");
    CHECK(summit_of(map).ends_with("51.00 N 12.00 E"));
    CHECK(map.row_spacing == Approx(1 / std::cos(glm::radians(50.5))));
  }
  const std::string by_attribute =
      R"(dimensions: p=3, q=2; variables: double p(p), q(q), v(p,q); p:axis="X"; q:axis="Y";
                                      data: p=16,32,64; q=1,2; v=4,1,5,2,6,9;)";
  for (const std::string kind : {"64-bit-offset", "cdf5", "nc4"})
    CHECK(summit_of(grid_of(grids.netcdf(by_attribute, kind))) == "column 3, row 2, p 64, q 2");
}

TEST_CASE("longitudes that jump are one region, and are read out within 180") {
  Grids grids;
  const Heightmap map =
      grid_of(grids.netcdf("dimensions: a=3, b=2; variables: double a(a), b(b), v(b,a);" +
                           east_and_north + "data: a=359,0,1; b=1,-1; v=9,2,3,4,5,6;"));
  CHECK((rows_of(map) == "9 2 3 / 4 5 6" && map.row_spacing == Approx(2)));
  CHECK(summit_of(map).ends_with("1.00 N 1.00 W"));
  CHECK(rows_of(parse_heightmap("lon,lat,z\n179,1,1\n-179,1,2\n179,0,3\n-179,0,4\n", "p.csv")) ==
        "1 2 / 3 4");
}

TEST_CASE("every kind of mark is a hole, and packed values are unpacked") {
  Grids grids;
  const std::string file = grids.netcdf(
      R"(dimensions: y=1, x=6; variables: short v(y,x); v:_FillValue=-9s; v:missing_value=-8s;
      v:valid_range=-20s,50s; v:scale_factor=0.5; v:add_offset=100.; data: v=-9,-8,60,-30,2,4;)");
  CHECK(rows_of(grid_of(file)) == "nan nan nan nan 101 102");
  CHECK(rows_of(grid_of(file, {.no_data = 2})) == "95.5 96 130 85 nan 102");
}

TEST_CASE("each pair of time and level is a step, and the status line names it") {
  Grids grids;
  const std::string file = grids.netcdf(
      R"(dimensions: time=UNLIMITED, level=2, y=2, x=2; variables: double time(time), level(level), wind(time,level,y,x);
      time:units="hours since 2000-02-28 00:00"; time:calendar="noleap"; level:units="hPa"; wind:units="m/s";
      data: time=0,30; level=850,500; wind=1,2,1,2, 3,4,3,4, 5,6,5,6, 7,8,7,8;)");
  CHECK(rows_of(grid_of(file, {.step = 2})) == "5 6 / 5 6");
  const std::string status = status_of(file + " --step 4");
  CHECK(contains(status, "wind m/s 2000-03-01 06:00 500 hPa  1 to 8  4/4\n"));
  CHECK(contains(run("fdf-term --legend --size 40x9 --format txt " + file).out,
                 "\nwind m/s 2000-02-28 850 hPa\n"));
}

TEST_CASE("dates follow the file's calendar") {
  CHECK(date_text(45, "days since 1999-01-01 00:00:00", "standard") == "1999-02-15");
  CHECK(date_text(59, "days since 2000-1-1", "") == "2000-02-29");
  CHECK(date_text(59, "days since 2000-1-1", "360_day") == "2000-02-30");
  CHECK(date_text(365 * 3, "days since 2000-1-1", "365_day") == "2003-01-01");
  CHECK(date_text(-1, "seconds since 1970-01-01T00:00:00Z", "proleptic_gregorian") ==
        "1969-12-31 23:59:59");
  CHECK(date_text(1, "days since 1582-10-04", "gregorian") == "1582-10-15");
  CHECK(date_text(1, "days since 1900-02-28", "julian") == "1900-02-29");
  // Julian day numbers: 1721424 for the Julian 1 January of the year 1, and 2451545 for 1 January
  // 2000.
  CHECK(date_text(24.0 * (2451545 - 1721424), "hours since 1-1-1 00:00:0.0", "") == "2000-01-01");
  CHECK(date_text(14.5, "months since 1960-01-01", "") == "1961-03");
  CHECK(!date_text(1, "days since the start", ""));
  CHECK(!date_text(1e300, "days since 2000-1-1", ""));
}

TEST_CASE("a classic netCDF file that lacks even a byte is refused") {
  Grids grids;
  for (const std::string kind : {"classic", "64-bit-offset", "cdf5"}) {
    for (const std::string rest : {"t=2", "t=UNLIMITED"}) {
      const std::string file = grids.netcdf(
          "dimensions: y=2, x=2, " + rest +
              R"(; variables: short s(t); float v(t,y,x); v:units="K"; data: s=1,2; v=1,2,3,4,5,6,7,8;)",
          kind);
      CHECK(rows_of(grid_of(file, {.step = 1})) == "7 8 / 5 6");
      std::filesystem::resize_file(file, std::filesystem::file_size(file) - 1);
      CHECK_THROWS_WITH(grid_of(file), doctest::Contains("cut short"));
    }
  }
}

TEST_CASE("the ground's true distances count, whatever the units and the projection") {
  Grids grids;
  grids.scratch.write("g.asc",
                      "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 900\n0 0\n");
  grids.shell(
      "gdal_translate -q -a_srs EPSG:3857 -a_ullr 0 8399938 400 8399538 g.asc mercator.tif;"  // at
                                                                                              // 60°
                                                                                              // north
      "gdal_translate -q -a_srs EPSG:2264 -a_ullr 0 200 200 0 g.asc feet.tif; gdal_translate -q "
      "-of AAIGrid feet.tif feet.asc;"
      "cp feet.tif mixed.tif; gdal_edit.py -units metre mixed.tif");
  CHECK(grid_of(grids.scratch / "mercator.tif").column_step == Approx(100).epsilon(0.001));
  CHECK(grid_of(grids.scratch / "feet.tif").column_step == Approx(100));
  CHECK(grid_of(grids.scratch / "feet.asc").column_step == Approx(100));
  CHECK(grid_of(grids.scratch / "mixed.tif").column_step == Approx(30.48).epsilon(0.001));
  CHECK(
      grid_of(
          grids.netcdf(
              R"(dimensions: y=2, x=2; variables: float y(y), x(x), v(y,x); x:units="km"; y:units="km"; v:units="ft";
                                data: x=0,3.048; y=0,3.048; v=1,2,3,4;)"))
          .column_step == Approx(10'000));
  std::string notice;
  const Heightmap degrees = parse_heightmap(
      "ncols 2\nnrows 2\nxllcorner 9\nyllcorner 59.999\ncellsize 0.001\n0 90\n0 0\n", "d.asc",
      {.warn = [&](const std::string& text) { notice = text; }});
  CHECK((degrees.column_step == Approx(55.6).epsilon(0.001) && contains(notice, "degrees")));
}

TEST_CASE("a rotated raster's extent holds all its corners, and its north is turned") {
  Grids grids;
  grids.scratch.write("r.pgm", "P2 2 1 255 1 2\n");
  grids.scratch.write("r.wld", "3\n4\n4\n-3\n3.5\n0.5\n");  // the first corner is at 0, 0
  grids.shell("convert r.pgm r.png; gdal_translate -q -a_srs EPSG:32615 r.png r.tif");
  const Heightmap map = grid_of(grids.scratch / "r.tif");
  CHECK(contains(info_text(map), "extent: 0 -3 10 8\n"));
  CHECK(map.north->x / map.north->y == Approx(4.0 / 3));
}

TEST_CASE("numpy's lists are gridded, and the vectors of an .npz are axes") {
  const Grids grids;
  grids.python(
      R"(z = np.array([[4, 5, 6], [1, 2, 9]]); x = np.array([10, 11, 12]); y = np.array([50, 51])
np.save('list', np.array([(x[i], y[j], z[j, i]) for i in range(3) for j in range(2)]))
np.savez('plain', topo=z, lon=x, lat=y, dt=0.1); np.savez('turned', topo=z.T, x=x, y=y))");
  for (const char* name : {"list.npy", "plain.npz", "turned.npz"})
    CHECK(rows_of(grid_of(grids.scratch / name)) == "1 2 9 / 4 5 6");
  CHECK(summit_of(grid_of(grids.scratch / "plain.npz")) == "column 3, row 2, 51.00 N 12.00 E");
}

TEST_CASE("a sweep's read-outs are its own coordinates, with a notice that it is drawn evenly") {
  for (const char* text : {"lr\\batch,16,32,64,128\n0.001,1,2,9,3\n0.01,4,5,6,2\n0.1,1,1,3,1\n",
                           "batch,lr,loss\n16,1e-3,1\n32,1e-3,2\n64,1e-3,9\n128,1e-3,3\n16,0.1,"
                           "1\n32,0.1,2\n64,0.1,3\n128,0.1,1\n"}) {
    std::string notices;
    const Heightmap map = parse_heightmap(
        text, "s.csv", {.warn = [&](const std::string& notice) { notices += notice; }});
    CHECK(summit_of(map).ends_with("batch 64, lr 0.001"));
    CHECK(contains(notices, "batch steps unevenly"));
  }
}

TEST_CASE("a sweep's labels are never heights, with a hole in its header or a row of totals") {
  const std::string rows = "0.001,1,2,3,4\n0.01,5,3,1,2\n0.1,2,2,9,1\n";
  for (const std::string& text :
       {"lr,NaN,32,64,128\n" + rows, "lr,16,32,64,128\n" + rows + "Total,8,7,13,7\n"}) {
    const Heightmap map = parse_heightmap(text, "s.csv", {});
    CHECK((map.columns == 4 && map.rows.size() == 3 && map.statistics.min == 1));
  }
  CHECK_THROWS(parse_heightmap("x,y,z\n0,0,\n1,0,\n0,1,\n1,1,\n", "s.csv", {}));
}

TEST_CASE("--info goes on past a bad file, and advice fits the file") {
  const Scratch scratch;
  const Outcome outcome =
      run("fdf-term --info " + scratch.write("junk", std::string("\1\2\3\4")) + " maps/42.fdf");
  CHECK((outcome.status == 1 && contains(outcome.out, "columns: 19") &&
         contains(outcome.err, "junk")));
  CHECK(!contains(outcome.err, ".hgt"));
  CHECK(contains(run("fdf-term " + scratch.write("tile", std::string(2UL * 1201 * 1201, '\1'))).err,
                 "original name"));
}
