#include <fmt/format.h>

#include "cell3d/heightmap/read.hpp"
#include "support/checks.hpp"

using namespace cell3d;
using testing::contains;

namespace {

// The map as `1 2 / 3 _`, with any colours; or the error.
std::string read(std::string_view text, const std::string& name = "m",
                 const ReadOptions& options = {}) try {
  const Heightmap map = parse_heightmap(text, name, options);
  std::string result;
  for (const MapRow& row : map.rows) {
    for (int x = 0; x < map.columns; ++x) {
      result += std::isnan(row.height(x)) ? "_" : fmt::format("{}", row.height(x));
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
  CHECK(parse_heightmap("2147483647 -2147483648", "m").statistics.sum == -1);
}

TEST_CASE("short rows get holes, and one warning that names the odd line") {
  std::vector<std::string> warnings;
  CHECK(read("1 2\n\n3 4 5\n6 7 8\n", "m", {.warn = [&](const std::string& text) {
               warnings.push_back(text);
             }}) == "1 2 _ / 3 4 5 / 6 7 8");
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].starts_with("m:1:"));
}

TEST_CASE("a bad fdf names the line, the column and the token") {
  CHECK(read("1 2\r\n\r\n3  abc").starts_with("m:3:4: 'abc' is not a height"));
  for (const std::string token :
       {"0,", "1,0xG", "0,AABBCC", "1,0x123456789", "1,5", "1x", "--1", "+-1", "1e", "0x10", "-"}) {
    CHECK(read("0 " + token + " 0").starts_with("m:1:3: '" + token + "'"));
  }
  CHECK(contains(read(""), "no heights"));
  CHECK(contains(read("nan nan"), "every point is a hole"));
  CHECK(contains(read({"1 2\n3\0", 6}), "m:2:2: a zero byte"));
  CHECK(contains(read({"\xff\xfe\x31\0", 4}), "UTF-16"));
  CHECK(contains(read("1,2,3"), "--input-format csv"));
  // Rows are read on several threads, but the first error is the one reported.
  CHECK(read(repeated("1 2 3 4 5 6 7 8\n", 30'000) + repeated("x 2 3 4 5 6 7 8\n", 30'000))
            .starts_with("m:30001:1:"));
}

TEST_CASE("maps are held to the limits") {
  CHECK(parse_heightmap(repeated("1 ", 65'536), "m").columns == 65'536);
  CHECK(contains(read(repeated("1 ", 65'537)), "limit of 65536 columns"));
  CHECK(contains(table(repeated("1,", 70'000)), "limit of 65536 columns"));
  CHECK(contains(read(repeated("1\n", 65'537)), "m:65537:1: over the limit of 65536 rows"));
  CHECK(contains(read(repeated("1 ", 60'000) + repeated("\n1", 100)), "90% padding"));
  CHECK(contains(table(repeated("7,", 60'000) + repeated("\n,", 100) + "\n1,2"), "90% padding"));
  CHECK(parse_heightmap(repeated("1\n", 1000) + repeated(repeated("1 ", 1100) + "\n", 200), "m")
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
           "x,10,20,30\ny,,,\n100,5,2.5,7\n200,4,,6\n",
           "date,a,b,c\n2026-01-01,5,2.5,7\n2026-01-02,4,,6\n",
           "north,5,2.5,7\nsouth,4,,6\n",
           "y\\x,10,20,30\n100,5,2.5,7\n110,4,,6\n",
       }) {
    INFO(std::string(text));
    CHECK(table(text) == "5 2.5 7 / 4 _ 6");
  }
  CHECK(table(",,5\n1,2,3\n,,\n4,5,6") == "_ _ 5 / 1 2 3 / _ _ _ / 4 5 6");
  CHECK(table("Year,Jan,Feb\n2001,1,2\n2002,9,4\n2003,5,6") == "1 2 / 9 4 / 5 6");
  CHECK(table("1;1,234\n2;0,5") == "1 1.234 / 2 0.5");
}

TEST_CASE("a table that could be misread is refused with the cause") {
  CHECK(contains(table("0,1,2\n5,6,7\n"), "--header"));
  CHECK(table("0,1,2\n5,6,7\n", true) == "5 6 7");
  CHECK(table("0,1,2\n5,6,7\n", false) == "0 1 2 / 5 6 7");
  CHECK(contains(table(",9,4,6\n5,6,7,8\n"), "--header"));
  CHECK(contains(table(",5,9\n1,2,3\n4,5,6\n7,3,1"), "--header"));
  CHECK(contains(table("POINT_X,y (m),z\n0,0,5\n0,1,6\n"), "list of x,y,z points"));
  // Numbers that we cannot read are not titles or labels.
  for (const char* text : {"\"1,234.5\",\"1,200.0\"\n999,998\n", "1 234;1 200\n999;998\n",
                           "−5,−6\n1,2\n", "-,-\n1,2\n", "#VALUE!,#VALUE!,7\n1,2,3\n",
                           "−5,6\n−1,2\n", "1.234,5;2.345,5\n999,1;1.000,0\n"}) {
    INFO(std::string(text));
    CHECK(table(text).starts_with("t.CSV:1:"));
  }
  CHECK(table("a,b\n1,2\n", false).starts_with("t.CSV:1:1: 'a'"));
  CHECK(contains(table("x,y,z\n0,0,5\n0,1,6\n"), "list of x,y,z points"));
  CHECK(table("5,6x,7\n1,2,3").starts_with("t.CSV:1:3: '6x'"));
  CHECK(table("5x,6,7\n1,2,3\n").starts_with("t.CSV:1:1: '5x'"));
  CHECK(contains(table("\"1,234\",5\n6,7"), "thousands"));
  CHECK(table("a,b,c\n#DIV/0!,9,7\n1,2,3\n").starts_with("t.CSV:2:1: '#DIV/0!'"));
  CHECK(contains(table(",\"a\nb\",c\n0,5,6\n1,7,8"), "line break"));
  CHECK(table(",0,NA\n0,5,6\n1,7,8\n2,9,9") == "5 6 / 7 8 / 9 9");
  CHECK(contains(table("1.234;5\n6;7"), "thousands"));
  CHECK(contains(table(",a,b\n0,1,2\n1,3,4\nTotal,4,6"), "'Total'"));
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
