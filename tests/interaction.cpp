// Keys, the mouse, and the terminals that people have.
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "support/checks.hpp"
#include "support/pty.hpp"
#include "support/text.hpp"

using namespace testing;

namespace {

const PtyOptions wide_window{.size = {150, 30}};

std::string mouse(int code, int x, int y, char final = 'M') {
  return fmt::format("\x1b[<{};{};{}{}", code, x, y, final);
}

// All that a command sends for its first frame.
std::string first_frame(const std::string& environment,
                        const std::string& command = "fdf-term maps/42.fdf") {
  Pty pty(fmt::format("exec env {} {} --frames 1", environment, command));
  REQUIRE(pty.wait_for_exit());
  CHECK(pty.outcome.status == 0);
  CHECK(pty.received.size() > 500);
  return pty.received;
}

bool is_ascii(std::string_view text) {
  return std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
}

void check_keys(Pty& pty, const std::vector<std::pair<std::string, std::string>>& effects) {
  for (const auto& [keys, effect] : effects) {
    const std::string& expected = effect;
    INFO("expecting ", expected);
    CHECK(!pty.terminal.shows(effect));
    pty.type(keys);
    CHECK(pty.wait_for_text(effect));
  }
}

}  // namespace

TEST_CASE("keys and the mouse steer a map that came on standard input") {
  Pty pty("cat maps/42.fdf | fdf-term -", wide_window);
  REQUIRE(pty.wait_for_text("19x11"));
  check_keys(pty,
             {{"h", "--yaw 50"},
              {"\x1b[C\x1bOCl", "--yaw 35"},
              {"kkj", "--pitch 40.26"},
              {"+", "--zoom 1.25"},
              {"wa", "--pan -0."},
              {"rj", "  --pitch 30.26  "},
              {"k+", "1  --zoom 1.25  "},
              {"r" + mouse(0, 10, 10) + mouse(32, 15, 10) + mouse(0, 15, 10, 'm'), "--yaw 35"},
              {mouse(2, 10, 10) + mouse(34, 5, 10) + mouse(2, 5, 10, 'm'), "--pan 0."},
              {"r" + mouse(65, 10, 10), "--zoom 0.8"},
              {"p", "  --projection parallel  "},
              // From above, 10 rows span 115 dots about the centre, so a point takes 5.75 columns.
              {mouse(0, 81, 7) + mouse(0, 81, 7, 'm'), "column 11, row 3, height 0"},
              {mouse(0, 87, 7) + mouse(0, 87, 7, 'm'), "column 12, row 3, height 10"},
              {"m", "--style solid"},
              {">", "--z-scale 1.25"},
              {"x", "--show-hidden"},
              {"g", "glyphs: braille"},
              {"c", "palette: land-sea"},
              {" ]", "--spin --speed 1.5"},
              {"?", "Next projection"}});
}

TEST_CASE("Esc closes the help before it quits, and Ctrl-L repaints") {
  Pty pty("exec saturn --glyphs ascii --speed 0 --particles 1000 --no-mouse", wide_window);
  REQUIRE(pty.wait_for_text("$$"));
  CHECK(!pty.terminal.reports_mouse);
  check_keys(pty, {{"i", "? help"},
                   {">", "--particles 2000"},
                   {"m", "--rings classic"},
                   {"o", "--no-shadows"},
                   {"x", "--axes"},
                   {"?", "Shadows"}});
  pty.type("\x1b");
  CHECK(pty.wait_until(
      [&] { return !pty.terminal.shows("Shadows") && pty.received.ends_with("\x1b[5n"); }));
  const cell3d::Frame picture = pty.terminal.screen();
  pty.terminal.feed("\x1b[3;3Hscribble");
  pty.type("\f");
  CHECK(pty.wait_until([&] { return pty.terminal.screen() == picture; }));
}

TEST_CASE("the wheel zooms about the pointer") {
  Pty pty("exec fdf-term maps/island.fdf --projection parallel", wide_window);
  REQUIRE(pty.wait_for_text("97x97"));
  const auto column_clicked = [&] {
    pty.type(mouse(0, 55, 8) + mouse(0, 55, 8, 'm'));
    REQUIRE(pty.wait_for_text("column "));
    const std::string text = pty.terminal.text();
    pty.type(mouse(0, 1, 1) + mouse(0, 1, 1, 'm') + "z");
    pty.wait(0.2);
    return std::stoi(text.substr(text.find("column ") + 7));
  };
  const int before = column_clicked();
  for (int i = 0; i < 10; ++i) pty.type(mouse(64, 55, 8));
  pty.wait(0.3);
  CHECK(before < 20);
  CHECK(std::abs(column_clicked() - before) <= 3);
  CHECK(pty.terminal.shows("--zoom 9.3"));
}

TEST_CASE("the environment decides glyphs and colours") {
  for (const char* environment :
       {"-u TERM", "TERM=no-such-terminal", "LANG=xx_YY.UTF-8", "COLORTERM=truecolor STY=1.x"}) {
    INFO(std::string(environment));
    const std::string bytes = first_frame(environment);
    CHECK((contains(bytes, "38;5;") && contains(bytes, "\xe2\xa0")));
  }
  CHECK(contains(first_frame("COLORTERM=truecolor"), "38;2;"));
  CHECK(is_ascii(first_frame("LC_ALL=C")));
  const std::string console = first_frame("TERM=linux");
  CHECK((!contains(console, "38;") && contains(console, "\x1b[94m") &&
         !contains(console, "\xe2\xa0")));
  CHECK(!contains(first_frame("NO_COLOR=1 CLICOLOR_FORCE=1"), "38;"));
  CHECK(contains(first_frame("NO_COLOR=1", "donut --color 256"), "38;5;"));
  CHECK(!contains(first_frame("TERM=dumb"), "\x1b"));
}

TEST_CASE("a terminal that reports its background gets the picture for that colour") {
  for (const auto& [option, reply] : {std::pair("light", "ffff/ffff/ffff"),
                                      {"'#002b36'", "0000/2b2b/3636"},
                                      {"'#fdf6e3'", "fd/f6/e3"}}) {
    Pty told(fmt::format("COLORTERM=truecolor exec saturn --speed 0 --background {}", option));
    Pty asked("COLORTERM=truecolor exec saturn --speed 0");
    REQUIRE(told.wait_for_text("⠁"));
    REQUIRE(asked.wait_for_text("⠁"));
    CHECK((contains(asked.received, "\x1b]11;?") && !contains(told.received, "\x1b]11;?")));
    CHECK(asked.terminal.screen() != told.terminal.screen());
    asked.type(fmt::format("\x1b]11;rgb:{}\x1b\\", reply));
    CHECK(asked.wait_until(
        [&] { return told.wait(0), asked.terminal.screen() == told.terminal.screen(); }));
  }
}

TEST_CASE("tmux and GNU screen show what a plain terminal shows") {
  const Scratch scratch;
  const std::string command = "fdf-term maps/island.fdf --style solid --color 256 --size 70x20";
  Pty plain("exec " + command);
  REQUIRE(plain.wait_for_text("97x97"));
  plain.wait(0.2);
  const std::string settings = scratch.write("settings", "");
  for (const std::string& multiplexer :
       {fmt::format(
            "tmux -u -f {} -S {} start \\; set -g status off \\; set -g destroy-unattached \\; new",
            settings, scratch / "tmux"),
        fmt::format("env SCREENDIR={} screen -U -c {}", scratch / "screen",
                    scratch.write("screenrc", "autodetach off\n"))}) {
    INFO(multiplexer);
    Pty pty(fmt::format("exec {} {}", multiplexer, command));
    CHECK(pty.wait_until([&] { return pty.terminal.screen() == plain.terminal.screen(); }));
    pty.type("q");
    CHECK(pty.wait_for_exit());
  }
}

TEST_CASE("a slow load shows progress, and Ctrl-C stops it") {
  Pty pty("while :; do yes '1 2 3 4 5 6 7 8' | head -n 4500; sleep 0.6; done | fdf-term -");
  REQUIRE(pty.wait_for_text("reading"));
  pty.type("\x03");
  CHECK(pty.wait_for_exit());
  CHECK(pty.wait_until([&] { return !pty.terminal.shows("reading"); }));
}

TEST_CASE("characters are erased only where terminfo allows, and lines fed only after an answer") {
  const auto sent = [](const std::string& term, bool answers) {
    Pty pty("TERM=" + term + " exec donut --zoom 2 --frames 9 --speed 20 --color 256",
            {.answers = answers});
    REQUIRE(pty.wait_for_exit());
    return pty.received;
  };
  const std::string xterm = sent("xterm", true);
  CHECK((contains(xterm, "X") && contains(xterm, "\n") && !contains(xterm, "\r")));
  CHECK(!contains(sent("vt100", true), "X"));
  CHECK(!contains(sent("no-such-terminal", true), "X"));
  CHECK(!contains(sent("xterm", false), "\n"));
}

TEST_CASE("a screensaver ends on a click, but not on a focus report or a reply") {
  Pty pty("exec donut --screensaver");
  REQUIRE(pty.wait_for_text("$$"));
  pty.type("\x1b[I\x1b[O\x1b[?62;22c\x1b[5;7R\x1bP1$r0m\x1b\\");
  pty.wait(0.4);
  CHECK(pty.terminal.on_alternate_screen);
  pty.type(mouse(0, 5, 5) + mouse(0, 5, 5, 'm'));
  CHECK(pty.wait_for_exit());
  CHECK(pty.unread_input().empty());
}

TEST_CASE("COLUMNS and LINES size a still in a pipe, and the terminal sizes one on itself") {
  const auto lines_printed = [](const std::string& command) {
    Pty pty("export COLUMNS=30 LINES=9; " + command);
    REQUIRE(pty.wait_for_exit());
    return std::ranges::count(pty.received, '\n');
  };
  CHECK(lines_printed("fdf-term maps/42.fdf | cat") == 8);
  CHECK(lines_printed("fdf-term maps/42.fdf --still") == 23);
}

TEST_CASE("on a slow link, frames are dropped and not queued") {
  constexpr double bytes_per_second = 60'000;
  Pty pty("exec donut --glyphs blocks --color truecolor",
          {.size = {160, 48}, .down = {bytes_per_second, 0.02}, .up = {.delay = 0.02}});
  pty.wait(2);
  std::size_t most = 0;
  pty.wait_until([&] { return most = std::max(most, pty.bytes_on_link()), false; }, 2);
  CHECK(pty.received.size() > bytes_per_second);
  CHECK(most < 0.75 * bytes_per_second);
}

TEST_CASE("a warning from loading shows over the picture until a key, and again afterwards") {
  Pty pty("printf '1 2 3\\n4 5\\n6 7 8\\n' | fdf-term -");
  REQUIRE(pty.wait_for_text("3x3"));
  CHECK((pty.terminal.on_alternate_screen && pty.terminal.shows("2 long where others are 3")));
  pty.type("h");
  CHECK(pty.wait_until([&] { return !pty.terminal.shows("2 long"); }));
  pty.type("q");
  REQUIRE(pty.wait_for_exit());
  CHECK(pty.terminal.shows("2 long where others are 3"));
}

TEST_CASE("a stream never scrolls: too tall, too wide, or in a window that shrinks") {
  for (const std::string size : {"--size 80x30", "--size 200x60", ""}) {
    INFO(size);
    Pty pty("donut --zoom 1.5 --speed 9 " + size + " | cat");
    REQUIRE(pty.wait_for_text("**"));
    pty.wait(0.3);
    CHECK(pty.terminal.scrolls == 0);
    pty.resize({40, 12});
    pty.wait(0.5);
    pty.terminal.scrolls = 0;
    const std::size_t before = pty.received.size();
    pty.wait(0.4);
    CHECK(pty.received.size() > before);
    CHECK(pty.terminal.scrolls == 0);
  }
}

TEST_CASE("Ctrl-C in the middle of a still or a stream leaves the colours plain") {
  for (const std::string form : {"--still", "--format ans"}) {
    Pty pty("exec donut --glyphs blocks --color truecolor --zoom 4 --size 900x400 " + form,
            {.size = {900, 50}});
    REQUIRE(pty.wait_until([&] { return contains(pty.received, "48;2;"); }));
    usleep(200'000);  // unread, the terminal's buffer fills
    pty.signal(SIGINT);
    REQUIRE(pty.wait_for_exit());
    CHECK((pty.outcome.status == -SIGINT && pty.terminal.pen_is_plain()));
  }
}

TEST_CASE("the ncurses example draws inside its border, and orbits") {
  Pty pty("TERM=xterm-256color exec panel");
  REQUIRE(pty.wait_for_text("yaw 0, zoom 1.00"));
  REQUIRE(pty.wait_until([&] { return pty.terminal.screen().at(40, 23).glyph != U' '; }));
  const cell3d::Frame screen = pty.terminal.screen();
  CHECK(!screen.at(40, 11).background.is_default());  // the planet
  CHECK(screen.at(0, 11).glyph != U' ');
  CHECK(screen.at(1, 22).glyph == U' ');
  check_keys(pty, {{"\x1bOD", "yaw 5,"}, {"ll", "yaw -5,"}, {"+", "zoom 1.25"}});
  pty.type("q");
  CHECK(pty.wait_for_exit());
}
