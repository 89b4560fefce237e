#include <fmt/format.h>

#include "cell3d/heightmap/read.hpp"
#include "support/checks.hpp"

using namespace cell3d;
using testing::contains;

namespace {

// The map as `1 2 / 3 _`, with any colours; or the error.
std::string read(std::string_view text, const std::string& name = "m.fdf",
                 const ReadOptions& options = {}) try {
  const Heightmap map = parse_heightmap(text, name, options);
  std::string result;
  for (const MapRow& row : map.rows) {
    for (int x = 0; x < map.columns; ++x) {
      result += std::isnan(row.height(x))
                    ? "_"
                    : fmt::format("{}", static_cast<float>(map.value_of(row.height(x))));
      result += row.color(x) == no_color ? " " : fmt::format("#{:06x} ", row.color(x));
    }
    result += "/ ";
  }
  return result.substr(0, result.size() - 3);
} catch (const std::runtime_error& error) {
  return error.what();
}

std::string table(std::string_view text, std::optional<bool> header = {}) {
  return read(text, "t.CSV", {.header = header});
}

std::string repeated(std::string_view text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

}  // namespace

TEST_CASE("fdf numbers, colours and holes") {
  CHECK(read("09 +3 .5 1e3 -2.25 5.") == "9 3 0.5 1000 -2.25 5");
  CHECK(read("1,0xFF0000 2,0Xff 3,#00ff00 4,0x80123456 5,0x0 6") ==
        "1#ff0000 2#0000ff 3#00ff00 4#123456 5#000000 6");
  CHECK(read("1 nan -9223372036854775808 1e18 1e999") == "1 _ _ _ _");
  CHECK(parse_heightmap("2147483647 -2147483648", "m.fdf").statistics.sum == -1);
}

TEST_CASE("short rows get holes, and one warning that names the odd line") {
  std::vector<std::string> warnings;
  CHECK(read("1 2\n\n3 4 5\n6 7 8\n", "m.fdf", {.warn = [&](const std::string& text) {
               warnings.push_back(text);
             }}) == "1 2 _ / 3 4 5 / 6 7 8");
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].starts_with("m.fdf:1:"));
}

TEST_CASE("a bad fdf names the line, the column and the token") {
  CHECK(read("1 2\r\n\r\n3  abc").starts_with("m.fdf:3:4: 'abc' is not a height"));
  for (const std::string token :
       {"0,", "1,0xG", "0,AABBCC", "1,0x123456789", "1,5", "1x", "--1", "+-1", "1e", "0x10", "-"}) {
    CHECK(read("0 " + token + " 0").starts_with("m.fdf:1:3: '" + token + "'"));
  }
  CHECK(contains(read(""), "no heights"));
  CHECK(contains(read("nan nan"), "every point is a hole"));
  CHECK(contains(read({"1 2\n3\0", 6}), "binary data"));
  CHECK(contains(read({"\xff\xfe\x31\0", 4}), "UTF-16"));
  CHECK(contains(read("1,2,3"), "--input-format csv"));
  // Rows are read on several threads, but the first error is the one reported.
  CHECK(read(repeated("1 2 3 4 5 6 7 8\n", 30'000) + repeated("x 2 3 4 5 6 7 8\n", 30'000))
            .starts_with("m.fdf:30001:1:"));
}

TEST_CASE("maps are held to the limits") {
  CHECK(parse_heightmap(repeated("1 ", 65'536), "m.fdf").columns == 65'536);
  CHECK(contains(read(repeated("1 ", 65'537)), "limit of 65536 columns"));
  CHECK(contains(table(repeated("1,", 70'000)), "limit of 65536 columns"));
  CHECK(contains(read(repeated("1\n", 65'537)), "m.fdf:65537:1: over the limit of 65536 rows"));
  CHECK(contains(read(repeated("1 ", 60'000) + repeated("\n1", 100)), "90% padding"));
  CHECK(contains(table(repeated("7,", 60'000) + repeated("\n,", 100) + "\n1,2"), "90% padding"));
  CHECK(parse_heightmap(repeated("1\n", 1000) + repeated(repeated("1 ", 1100) + "\n", 200), "m.fdf")
            .columns == 1100);
}

TEST_CASE("tables as spreadsheets, R and pandas save them") {
  for (const char* text : {
           "5,2.5,7\n4,,6\n",
           "5;2,5;7\r\n4;NA;6\r\n",
           "5\t2.5\t7\n4\tnan\t6",
           "sep=;\n5;2,5;7\n4;;6\n",
           "\"5\",\"2,5\",\"7\"\n\"4\",\"\",\"6\"\n",
           "5, 2.5, 7,\n4, , 6,\n,,,\n",
           "Survey of 2026\n\nV1,V2,V3\n5,2.5,7\n4,NA,6\n",
           "Survey,,\n,,\n5,2.5,7\n4,,6\n",
           ",0,1,2\n0,5,2.5,7\n1,4,,6\n",
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,2.5,7\n\"2\",4,NA,6\n",
           "V1\tV2\tV3\n1\t5\t2.5\t7\n2\t4\tNA\t6\n",
           "id,V1,V2,V3\n1,5,2.5,7\n2,4,,6\n",
           "V1 V2 V3\n\"5\" 5 2.5 7\n\"9\" 4 NA 6\n",
           ",Unnamed: 0,0,1,2\n0,0,5,2.5,7\n1,1,4,,6\n",
           "\"1\",\"2\",\"3\"\n5,2.5,7\n4,,6\n",
           "x,10,20,30\ny,,,\n200,5,2.5,7\n100,4,,6\n",
           "date,a,b,c\n2026-01-01,5,2.5,7\n2026-01-02,4,,6\n",
           "north,5,2.5,7\nsouth,4,,6\n",
           "y\\x,10,20,30\n110,5,2.5,7\n100,4,,6\n",
           "y\\x,30,20,10\n100,6,,4\n110,7,2.5,5\n",
           "# made by numpy\n#\n5 2.5 7 # the far row\n4 nan 6\n",
           "  0.5D+01 0.25d1 7\n 4 NaN 6\n",
           "a,b,c,site\nm,m,m,\n5,2.5,7,north\n4,,6,south\n",
           ",a,b,c,Total\nr1,5,2.5,7,14.5\nr2,4,,6,10\nTotal,9,2.5,13,24.5\n",
           "3 2\n5 2.5 7\n4 NA 6\n",
           "2019,2020,2023\n5,2.5,7\n4,,6\n",
           "#,a,b,c\n1,5,2.5,7\n2,4,,6\n",
       }) {
    INFO(std::string(text));
    CHECK(table(text) == "5 2.5 7 / 4 _ 6");
  }
  CHECK(table(",,5\n1,2,3\n,,\n4,5,6") == "_ _ 5 / 1 2 3 / _ _ _ / 4 5 6");
  CHECK(table("Year,Jan,Feb\n2001,1,2\n2002,9,4\n2003,5,6") == "1 2 / 9 4 / 5 6");
  CHECK(table("5,9\n7,4\n" + repeated(",\n", 300)) == "5 9 / 7 4");
  CHECK(contains(table(repeated(repeated("nan,", 30) + "nan\n", 40)), "every point is a hole"));
  CHECK(table("1;1,234\n2;0,5") == "1 1.234 / 2 0.5");
}

TEST_CASE("a table that could be misread is refused with the cause") {
  CHECK(contains(table("0,1,2\n5,9,7\n1,1,4\n"), "--header"));
  CHECK(table("0,1,2\n5,6,7\n", true) == "5 6 7");
  CHECK(table("0,1,2\n5,6,7\n", false) == "0 1 2 / 5 6 7");
  CHECK(contains(table(",9,4,6\n5,6,7,8\n"), "--header"));
  CHECK(contains(table(",5,9\n1,2,3\n4,5,6\n7,3,1"), "--header"));
  CHECK(contains(table("POINT_X,y (m),z\n0,0,5\n0,1,6\n"), "list of x,y,z points"));
  // Numbers that we cannot read are not titles or labels.
  for (const char* text :
       {"\"1,234.5\",\"1,200.0\"\n999,998\n", "1 234;1 200\n999;998\n", "-,-\n1,2\n",
        "#VALUE!,#VALUE!,7\n1,2,3\n", "1.234,5;2.345,5\n999,1;1.000,0\n"}) {
    INFO(std::string(text));
    CHECK(table(text).starts_with("t.CSV:1:"));
  }
  CHECK(table("a,3\n1,2\n", false).starts_with("t.CSV:1:1: 'a'"));
  CHECK(contains(table("x,y,z\n0,0,5\n0,1,6\n"), "list of x,y,z points"));
  CHECK(table("5,6x,7\n1,2,3").starts_with("t.CSV:1:3: '6x'"));
  CHECK(table("5x,6,7\n1,2,3\n").starts_with("t.CSV:1:1: '5x'"));
  CHECK(contains(table("\"1,234\",5\n6,7"), "thousands"));
  CHECK(table("a,b,c\n#DIV/0!,9,7\n1,2,3\n").starts_with("t.CSV:2:1: '#DIV/0!'"));
  CHECK(contains(table(",\"a\nb\",c\n0,5,6\n1,7,8"), "line break"));
  CHECK(table(",0,NA\n0,5,6\n1,7,8\n2,9,9") == "5 6 / 7 8 / 9 9");
  CHECK(contains(table("1.234;5\n6;7"), "thousands"));
  CHECK(contains(table(",a,b\n0,1,2\n1,3,4\nnote,4,6"), "'note'"));
  CHECK(contains(table("about 5,9,7\n1,8,3\n4,2,6"), "'about 5'"));
  CHECK(contains(table("s0,when,s1\n5,1700000000,9\n7,1700000061,4\n6,1700000124,8"), "'when'"));
  CHECK(contains(table("1.000\t1.004\n967\t1.035"), "thousands"));
}

TEST_CASE("random maps read back the same, however they are saved") {
  testing::Random random(12);
  for (int trial = 0; trial < 600; ++trial) {
    const bool is_table = trial % 2 == 0;
    const int columns = random.whole(2, 9);
    const int rows = random.whole(2, trial % 100 < 2 ? 9000 : 9);  // some span several reads
    const std::string line_end = random.among(std::array{"\n", "\r\n", "\r", "\n\n"});
    const std::string separator = is_table ? random.among(std::array{",", ";", "\t"})
                                           : random.among(std::array{" ", "\t", "   "});
    const char* quote = is_table && random.chance(0.3) ? "\"" : "";
    std::string text = random.chance(0.3) ? "\xef\xbb\xbf" : "";
    if (is_table && random.chance(0.3)) text += "Heights in metres" + line_end;
    std::string expected;
    for (int i = 0; i < rows * columns; ++i) {
      const double height = random.whole(-99'999, 99'999) / 4.0;
      std::string number = fmt::format(
          fmt::runtime(random.among(std::array{"{}", "{:+}", "{:09.2f}", "{:.8e}"})), height);
      if (separator == ";") std::ranges::replace(number, '.', ',');
      const bool ends_row = i % columns == columns - 1;
      text += quote + number + quote + (ends_row ? line_end : separator);
      expected += fmt::format("{} {}", static_cast<float>(height), ends_row ? "/ " : "");
    }
    if (random.chance(0.5)) text.resize(text.size() - line_end.size());
    INFO(text.substr(0, 200));
    CHECK((is_table ? table(text) : read(text)) + " / " == expected);
  }
}

TEST_CASE("rows and columns that run one way are heights unless they stand apart") {
  CHECK(table("100,101,102\n120,121,122\n140,141,142") ==
        "100 101 102 / 120 121 122 / 140 141 142");
  CHECK(table("0,1,2\n1,2,3\n2,3,4") == "0 1 2 / 1 2 3 / 2 3 4");
  CHECK(table("1700000000,5,9\n1700000061,7,4\n1700000124,6,8") == "5 9 / 7 4 / 6 8");
  CHECK(table("t,s0,s1\n0.5,5,9\n4,7,4\n9,6,8") == "5 9 / 7 4 / 6 8");
  CHECK(table("900,5,9\n901,7,4\n902,6,8", false) == "900 5 9 / 901 7 4 / 902 6 8");
  CHECK(table("−5,−6e−1\n1,2\n") == "-5 -0.6 / 1 2");
  CHECK(read("5\t9\n\t\n6\t8\n", "t.tsv") == "5 9 / _ _ / 6 8");
  CHECK(parse_heightmap(",0,10,20\n5,7,3,9\n0,1,8,2", "t.csv").row_spacing == 0.5);
}

TEST_CASE("the first bytes decide, whatever the name") {
  for (const char* name : {"-", "m.txt", "m.dat", "m.asc"}) {
    CHECK(read("5,0xff 9\n6 8,#00ff00", name) == "5#0000ff 9 / 6 8#00ff00");
    CHECK(read("a;b\n5;9,5\n6;8", name) == "5 9.5 / 6 8");
  }
  CHECK(contains(read("MATLAB 5.0 MAT-file", "m"), "MATLAB file; save"));
}

TEST_CASE("a list of points on a lattice is gridded, with north up") {
  for (const char* text : {
           "0 20 5\n10 20 7\n20 20 3\n0 0 4\n20 0 6\n",
           "20 0 6\n0 20 5\n\n0 0 4\n20 20 3\n10 20 7\n",
           "x,y,z\n0,0,4\n0,1,5\n1,1,7\n2,0,6\n2,1,3\n",
           ",lat,lon,depth\n0,0,0,4\n1,1,0,5\n2,1,1,7\n3,0,2,6\n4,1,2,3\n",
           "# y x z\n0 0 4\n1 0 5\n1 1 7\n0 2 6\n1 2 3\n",
           "Var1,Var2,value\n1,1,5\n2,1,4\n1,2,7\n2,2,NA\n1,3,3\n2,3,6\n",
           "0.333 1 5\n0.667 1 7\n1 1 3\n0.333 0 4\n1 0 6\n",
       }) {
    INFO(std::string(text));
    CHECK(read(text, "p.txt") == "5 7 3 / 4 _ 6");
  }
  const std::string_view square = "0 0 4\n0 2 5\n1 0 6\n1 2 7\n";
  CHECK(parse_heightmap(square, "p.txt").row_spacing == 2);
  CHECK(read(square) == "0 0 4 / 0 2 5 / 1 0 6 / 1 2 7");
  const std::string_view two = "x,y,u,v\n0,0,1,5\n1,0,2,6\n0,1,3,7\n1,1,4,8\n";
  CHECK(contains(read(two, "p.csv"), "--variable one of: u, v"));
  CHECK(read(two, "p.csv", {.variable = "v"}) == "7 8 / 5 6");
  CHECK(contains(table("x,y,z\n0,0,1\n1,1,2\n2.4,3,3\n7,4,4\n"), "list of x,y,z points"));

  std::string tall;  // more lines than a matrix may have
  for (int i = 0; i < 300 * 300; ++i) tall += fmt::format("{} {} {}\n", i % 300, i / 300, i);
  const Heightmap map = parse_heightmap(tall, "p.txt");
  CHECK((map.columns == 300 && map.rows[0].height(7) == 299 * 300 + 7));
}

TEST_CASE("ESRI grids may wrap, and must have ncols x nrows values") {
  const std::string header =
      "NCOLS 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -1\n";
  CHECK(read(header + "nan 2\n3 NA -1 6\n", "g.txt") == "_ 2 3 / _ _ 6");
  CHECK(contains(read(header + "1 2 3 4\n5 6 7 8\n", "g.asc"), "more values"));
  CHECK(contains(read(header + "1 2 3\n4 5\n", "g.asc"), "fewer than"));
  CHECK(contains(read(header + "1 2 3\n4 five 6\n", "g.asc"), "'five'"));
  CHECK(contains(read("ncols 2.5\nnrows 1\n1 2", "g.asc"), "whole numbers"));
  CHECK(contains(read("ncols 60000\nnrows 60000\n1 2", "g.asc"), "limit"));
}

TEST_CASE("a usual mark for no data is a hole where it stands apart, and the user is told") {
  for (const std::string mark :
       {"-9999", "-99999", "32767", "-32767", "-32768", "1e20", "-3.4028235e38"}) {
    std::string warning;
    CHECK(read("502 " + mark + "\n595 547", "m.fdf",
               {.warn = [&](const auto& text) { warning = text; }}) == "502 _ / 595 547");
    CHECK(contains(warning, "--nodata none"));
  }
  CHECK(read("-10030 -9999 -9750") == "-10030 -9999 -9750");
  CHECK(read("-9999 -9000 -5000") == "-9999 -9000 -5000");
  CHECK(read("5e18 0 9.97e36 2e18") == "5e+18 0 _ 2e+18");
  CHECK(read("5 -9999", "m.fdf", {.no_data = hole}) == "5 -9999");
  CHECK(read("5 0 7", "m.fdf", {.no_data = 0}) == "5 _ 7");
}

TEST_CASE("a column that is left out is told of, and the advice brings it back") {
  std::string warning;
  const ReadOptions options{.warn = [&](const auto& text) { warning = text; }};
  CHECK(read("a,b,Total\n1,2,3\n4,5,9\n", "t.csv", options) == "1 2 / 4 5");
  CHECK(contains(warning, "'Total' is left out"));
  const std::string_view years = "year,a,b\n2001,5,2\n2002,4,1\n2003,1,7\n";
  CHECK(read(years, "t.csv", options) == "5 2 / 4 1 / 1 7");
  CHECK(contains(warning, "--header no"));
  CHECK(table(years, false) == "2001 5 2 / 2002 4 1 / 2003 1 7");
}

TEST_CASE("text that only has numbers in it is no map") {
  CHECK(contains(read("<VRTDataset>\n<G> 1, 2, 3, 4</G>\n", "a.vrt"), "a VRT"));
  CHECK(contains(read("v 0 0 1\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "a.obj"), "mesh-term"));
  CHECK(contains(read("<a>\n<G>, 2, 3, 4\n</G>\n<b/>\n</a>\n", "a"), "text and not heights"));
}

TEST_CASE("equal blocks of rows are joined only with a notice, and --band takes one") {
  const std::string_view steps = "1 5\n3 4\n\n# t = 1\n9 6\n7 8\n";
  std::string warning;
  CHECK(read(steps, "m.dat", {.warn = [&](const auto& text) { warning = text; }}) ==
        "1 5 / 3 4 / 9 6 / 7 8");
  CHECK(contains(warning, "2 equal blocks"));
  CHECK(read(steps, "m.dat", {.band = 2}) == "9 6 / 7 8");
  read(steps, "m.dat", {.band = 2, .warn = [](const auto& text) { FAIL(text); }});
  CHECK(contains(read(steps, "m.dat", {.band = 3}), "no band 3"));
  CHECK(read("1 5\n3 4", "m.fdf", {.flip_y = true}) == "3 4 / 1 5");
}

TEST_CASE("only a row or column that sums or averages the others is a total") {
  CHECK(table("a,b,mean_temp\n1,2,30\n4,5,20\n") == "1 2 30 / 4 5 20");
  CHECK(table("a,b,Sum,Mean\n1,2,3,1.5\n4,5,9,4.5\n") == "1 2 / 4 5");
  CHECK(table(",a,b\nwind,1,2\nrain,4,5\ntotal_precip,9,1\n") == "1 2 / 4 5 / 9 1");
  CHECK(table(",a,b\nTotal,5,7\nr1,1,2\nr2,4,5\n") == "1 2 / 4 5");
  CHECK(contains(table(",a,b\nTotal,50,7\nr1,1,2\nr2,4,5\n"), "not the sum"));
}

TEST_CASE("no row is lost or gained in silence") {
  CHECK(contains(table("name,a,b,c\nr1,about 5,7,9\nr2,4,3,6\nr3,1,9,2\n"), "'about 5'"));
  CHECK(contains(table("r1,about 5,7,9\nr2,4,3,6\nr3,1,9,2\n"), "'about 5'"));
  CHECK(contains(table("five,6,7,9\n4,3,6,1\n1,9,2,5\n8,2,2,3\n"), "'five'"));
  CHECK(contains(table("2001,2002,2003\n2338,1499,1574\n1508,1691,1972\n2104,2205,1845\n"),
                 "--header"));
}
