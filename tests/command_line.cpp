// The programs off a terminal: output modes, options and errors.
#include <fmt/format.h>

#include <regex>

#include "support/checks.hpp"
#include "support/emulator.hpp"
#include "support/process.hpp"

using namespace testing;

namespace {

long lines(std::string_view text) { return std::ranges::count(text, '\n'); }

void check_error(const std::string& command, int status, std::string_view cause) {
  const Outcome outcome = run(command);
  INFO(command, " said ", outcome.err);
  CHECK(outcome.status == status);
  CHECK(contains(outcome.err, cause));
  CHECK(lines(outcome.err) == 1);
  CHECK(!contains(outcome.err, "\x1b"));
  CHECK(outcome.out.empty());
}

}  // namespace

TEST_CASE("a pipe gets a coloured still of a map, and a file a plain one") {
  const Outcome piped = run("fdf-term - < maps/42.fdf");
  CHECK(lines(piped.out) == 23);
  CHECK(contains(piped.out, "38;5;"));
  CHECK(lines(run("COLUMNS=50 LINES=12 donut --still").out) == 11);
  CHECK(lines(run("donut --speed 0 --size 50x12").out) == 12);
  CHECK(!contains(run("TERM=dumb donut").out, "\x1b"));

  const Scratch scratch;
  run(fmt::format("donut > {0}; CLICOLOR_FORCE=1 donut > {0}.2; donut --duration 100 > {0}.3",
                  scratch / "f"));
  CHECK(read_file(scratch / "f") == run("donut --still --color none").out);
  CHECK(contains(read_file(scratch / "f.2"), "38;5;"));
  CHECK(lines(read_file(scratch / "f.3")) == 2500);
}

TEST_CASE("a still as ans is coloured lines, with nothing that erases or moves") {
  const std::string banner = run("donut --still --format ans").out;
  CHECK(std::ranges::count(banner, '\n') == 24);
  CHECK(contains(banner, "38;2;"));
  CHECK(!contains(std::regex_replace(banner, std::regex("\x1b\\[[0-9;]*m"), ""), "\x1b"));
}

TEST_CASE("a still ends reverse video in the way that fzf's preview knows") {
  const std::string still = run("donut --still --glyphs blocks --color 256").out;
  CHECK(contains(still, "7m"));
  CHECK(!std::regex_search(still, std::regex(R"((\[|5;\d+;)27[;m])")));
}

TEST_CASE("a stream ends quietly with its reader") {
  const Outcome outcome = run("(donut; echo status $? >&2) | head -n 3");
  CHECK(outcome.err == "status 0\n");
  Emulator terminal({80, 24});
  terminal.feed(outcome.out);
  CHECK((terminal.shows("$$") && terminal.pen_is_plain() && terminal.cursor_visible));
  CHECK(terminal.cursor() == std::pair(0, 23));
  // The next frame is due in 100 s, so only watching the pipe can end this one in time.
  CHECK(run("(timeout 20 donut --fps 0.01; echo status $? >&2) | head -n 1").err == "status 0\n");
}

TEST_CASE("a stream of unknown size does not scroll a shorter terminal") {
  const std::string stream = run("donut --frames 5").out;
  for (const int rows : {23, 12}) {
    Emulator terminal({80, rows});
    terminal.feed(stream);
    CHECK(terminal.shows("$$"));
    CHECK(terminal.scrolls == 0);
  }
}

TEST_CASE("a --bandwidth that is too low for a decent picture drops frames, and --stats says so") {
  const Outcome outcome = run("donut --duration 1 --bandwidth 5k --stats");
  CHECK(outcome.out.size() < 5000 + 5000);  // with the first frame, and the last one's finish
  CHECK(std::stol(outcome.err.substr(std::string("donut: ").size())) < 15);
  CHECK(!contains(outcome.err, " 0 dropped"));
}

TEST_CASE("--info") {
  CHECK(run("printf '1 2,0xff\\n6 nan' | fdf-term --info -").out ==
        "columns: 2\nrows: 2\nmin: 1\nmax: 6\nmean: 3\nholes: 1\ncolored: 1\n"
        "min_at: column 1, row 1\nmax_at: column 1, row 2\n");
}

TEST_CASE("bad input is one line and status 1") {
  const Scratch scratch;
  check_error("printf '1 2\\n3 \\033[31m' | fdf-term -", 1, "fdf-term: <stdin>:2:3: '\\x1b[31m'");
  check_error("fdf-term \"$(printf 'no\\033such')\"", 1, "no\\x1bsuch: No such file");
  check_error("fdf-term examples", 1, "holds nothing");
  check_error("fdf-term /dev/zero", 1, "binary");
  check_error("yes 1 | fdf-term -", 1, "limit of 65536 rows");
  check_error("yes ,,, | fdf-term - --input-format csv", 1, "fdf-term: <stdin>:");
  check_error("(echo 1,2; yes ,) | fdf-term -", 1, "empty rows");
  check_error("yes 1 2 3 | fdf-term -", 1, "fdf-term: <stdin>");
  check_error("yes '' | fdf-term -", 1, "blank lines");
  check_error("yes 1 | tr '\\n' ' ' | fdf-term -", 1, "16 MB");
  check_error("donut --still > /dev/full", 1, "No space left");
#ifndef __SANITIZE_ADDRESS__  // which cannot start under a memory cap
  check_error("ulimit -v 200000; saturn --particles 64M --still", 1, "out of memory");
  check_error("yes \"$(seq -s ' ' 9000)\" | (ulimit -v 200000; fdf-term -)", 1, "out of memory");
#endif
}

TEST_CASE("bad usage is one line and status 2") {
  check_error("fdf-term", 2, "share/cell3d/maps");
  check_error("donut --bogus", 2, "--bogus");
  check_error("donut --r1 1e-5", 2, "at least --r2");
  check_error("donut --bandwidth 2k -o - ", 2, "live output");
  check_error("donut --k2 2", 2, "more than r1 + r2");
  check_error("donut -o x.bmp", 2, "txt, ans, cast, gif, png");
  for (const char* ramp : {"''", "漢", "\"$(printf '\\033[1m')\""})
    check_error(std::string("donut --ramp ") + ramp, 2, "--ramp");
  for (const char* size : {"0x0", "1001x5", "80", "-1x5", "8x2x2"})
    check_error(std::string("donut --size=") + size, 2, "1000x500");
  for (const char* count : {"-1", "65M", "1.5", "16MM", "abc"})
    check_error(std::string("saturn --particles ") + count, 2, "0 to 64M");
}

TEST_CASE("every numeric option gives a picture or a clear error, whatever its value") {
  const std::vector<std::pair<std::string, std::vector<std::string>>> programs{
      {"donut",
       {"r1", "r2", "k1", "k2", "angle-a", "angle-b", "fps", "speed", "frames", "duration",
        "bandwidth", "font-size"}},
      {"saturn", {"particles", "seed", "time", "pitch", "zoom", "cell-aspect"}},
      {"fdf-term maps/42.fdf --projection perspective",
       {"z-scale", "yaw", "roll", "zoom", "cell-aspect"}}};
  for (const auto& [program, options] : programs) {
    for (const std::string& option : options) {
      for (const std::string value : {"0", "-1", "nan", "inf", "1e300", "1000", "1e5", "1e9"}) {
        const std::string command =
            fmt::format("{} --still --size 20x8 --{} {}", program, option, value);
        const Outcome outcome = run(command);
        INFO(command, ": ", outcome.err);
        const bool is_refused =
            outcome.status == 2 && lines(outcome.err) == 1 && contains(outcome.err, "--" + option);
        // Only a lens or a zoom may leave nothing to see.
        const bool may_be_empty = option == "zoom" || option == "k1" || option == "z-scale";
        const bool is_drawn = outcome.status == 0 && lines(outcome.out) == 8 &&
                              (may_be_empty || outcome.out.size() > 20);
        CHECK((is_refused || (is_drawn && value != "nan" && value != "inf")));
      }
    }
  }
  CHECK(run("donut --still --time 1e9").out == run("donut --still --time 4").out);  // 1e9 mod 12
}
