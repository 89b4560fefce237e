// What helps a newcomer to find their way.
#include <regex>

#include "support/checks.hpp"
#include "support/pty.hpp"

using namespace testing;

namespace {

// What the hint says after each press of a key.
std::string hints_after(const std::string& command, const std::string& key, int presses) {
  Pty pty("exec env " + command + " --speed 0");
  REQUIRE(pty.wait_for_text("Press ?"));
  const auto hint = [&] {
    const std::string text = pty.terminal.text();
    return text.substr(0, std::min(text.find("  "), text.find('\n')));
  };
  std::string hints;
  for (int i = 0; i < presses; ++i) {
    const std::string before = hint();
    pty.type(key);
    REQUIRE(pty.wait_until([&] { return hint() != before; }));
    pty.wait(0.1);
    hints += hint() + "; ";
  }
  return hints;
}

}  // namespace

TEST_CASE("a hint tells of ? and goes, but only on a live terminal and not in a screensaver") {
  Pty pty("exec donut --speed 0");
  REQUIRE(pty.wait_for_text("Press ?"));
  CHECK(pty.wait_until([&] { return !pty.terminal.shows("Press ?"); }));
  for (const std::string options : {"--screensaver --frames 2", "--still", "--frames 2 | cat"}) {
    Pty other("donut " + options);
    REQUIRE(other.wait_for_exit());
    CHECK((contains(other.received, "$$") && !contains(other.received, "Press")));
  }
}

TEST_CASE("g names its choice, and skips glyphs that look the same or cannot work") {
  CHECK(hints_after("donut", "g", 4) ==
        "glyphs: blocks; glyphs: braille; glyphs: halves; glyphs: ascii; ");
  CHECK(hints_after("saturn --no-stars --glyphs halves", "g", 1) == "glyphs: mixed; ");
  CHECK(hints_after("donut --color none", "g", 3) ==
        "glyphs: braille; glyphs: halves; glyphs: ascii; ");
  CHECK(hints_after("LC_ALL=C donut", "g", 1) == "glyphs: ascii, the only ones here; ");
}

TEST_CASE("c names its choice, or says that there is none") {
  CHECK(hints_after("donut", "c", 2) == "palette: sand; palette: ice; ");
  CHECK(hints_after("NO_COLOR=1 donut", "c", 1) == "all palettes look the same here; ");
}

TEST_CASE("a screensaver spins a viewer") {
  Pty pty("exec fdf-term maps/42.fdf --screensaver");
  pty.wait(0.5);
  const std::size_t before = pty.received.size();
  CHECK(pty.wait_until([&] { return pty.received.size() > before + 50'000; }));
}

TEST_CASE("the first screen of --help has examples and a dozen options") {
  for (const std::string program : {"donut", "saturn", "fdf-term", "mesh-term"}) {
    const std::string screen = run(program + " --help | head -n 24").out;
    const std::regex option("\n  -");
    INFO(screen);
    CHECK(contains(screen, "Examples:\n  " + program));
    CHECK(std::distance(std::sregex_iterator(screen.begin(), screen.end(), option), {}) >= 12);
  }
}
