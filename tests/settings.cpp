// Every option and key that a program lists does something, and the status line gives it back.
#include <fmt/format.h>

#include <map>
#include <regex>
#include <set>

#include "cell3d/app/option.hpp"
#include "support/checks.hpp"
#include "support/pty.hpp"
#include "support/text.hpp"

using namespace testing;

namespace {

const std::array<std::string, 4> each_scene{"donut", "saturn", "fdf-term maps/peak.fdf",
                                            "mesh-term models/knot.obj"};

std::vector<std::string> matches(const std::string& text, const std::string& pattern) {
  const std::regex wanted(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), wanted, 1), {}};
}

// Waits until the program has drawn all that it has been told.
cell3d::Frame settled(Pty& pty) {
  REQUIRE(pty.wait_until(
      [&] { return pty.received.ends_with("\x1b[5n") && pty.received.size() > 300; }));
  pty.type("\f");
  const std::size_t before = pty.received.size();
  REQUIRE(pty.wait_until([&] {
    return pty.received.find("\x1b[J", before) != std::string::npos &&
           pty.received.size() > before + 100 && pty.received.ends_with("\x1b[5n");
  }));
  return pty.terminal.screen();
}

// The status line's options, from a screen that is wide enough to hold them on its last row.
std::string options_shown(const Pty& pty) {
  const auto found = matches(pty.terminal.text(), " (--[^?\n]*?) *\\? help");
  return found.empty() ? "" : found[0];
}

cell3d::Frame without_status(cell3d::Frame frame) {
  frame.resize({frame.size.columns, frame.size.rows - 1});
  return frame;
}

}  // namespace

TEST_CASE("every option changes the picture, unless it is known to be about something else") {
  const std::map<std::string, std::string> trials{{"--r1", "0.5"},
                                                  {"--r2", "3"},
                                                  {"--k1", "9"},
                                                  {"--k2", "4"},
                                                  {"--angle-a", "9"},
                                                  {"--angle-b", "90"},
                                                  {"--particles", "99"},
                                                  {"--rings", "classic"},
                                                  {"--seed", "2"},
                                                  {"--no-shadows", ""},
                                                  {"--no-stars", ""},
                                                  {"--axes", ""},
                                                  {"--projection", "perspective"},
                                                  {"--style", "solid"},
                                                  {"--flat", ""},
                                                  {"--up", "z"},
                                                  {"--z-scale", "2"},
                                                  {"--show-hidden", ""},
                                                  {"--flip-y", ""},
                                                  {"--range", "0,9000"},
                                                  {"--exaggeration", "0.001"},
                                                  {"--legend", ""},
                                                  {"--size", "50x20"},
                                                  {"--color", "16"},
                                                  {"--palette", "ice"},
                                                  {"--background", "light"},
                                                  {"--yaw", "30"},
                                                  {"--pitch", "10"},
                                                  {"--roll", "40"},
                                                  {"--zoom", "2"},
                                                  {"--pan", "0.2,0"},
                                                  {"--cell-aspect", "1.5"},
                                                  {"--time", "1"}};
  const std::set<std::string> elsewhere{
      "--glyphs",     "--ramp",    "--fps",          "--speed",       "--frames",    "--duration",
      "--still",      "--output",  "--format",       "--font",        "--font-size", "--image-size",
      "--to",         "--spin",    "--bandwidth",    "--screensaver", "--no-mouse",  "--stats",
      "--help",       "--version", "--input-format", "--header",      "--nodata",    "--variable",
      "--band",       "--step",    "--play",         "--watch",       "--info",      "--wedges",
      "--no-queries", "--log"};
  for (const std::string& program : each_scene) {
    const std::string command = program + " --still --color truecolor ";
    const std::string plain = run(command).out;
    const auto options = matches(run(program + " --help").out, "\n  (?:-., )?(--[a-z0-9-]+)");
    CHECK(options.size() > 25);
    for (const std::string& option : options) {
      INFO(program, " ", option);
      if (elsewhere.contains(option)) continue;
      REQUIRE(trials.contains(option));
      const bool needs_wire =
          program.starts_with("mesh") && (option == "--style" || option == "--show-hidden");
      const Outcome outcome = run(command + option + " " + trials.at(option));
      CHECK((outcome.status == 0 &&
             outcome.out != (needs_wire ? run(command + "--style wire").out : plain)));
      if (needs_wire)
        CHECK(run(command + "--style wire --show-hidden").out != run(command + "--style wire").out);
    }
    std::set<std::string> pictures;
    for (const char* glyphs : {"ascii", "blocks", "braille", "halves", "mixed"})
      pictures.insert(run(command + "--glyphs " + glyphs).out);
    CHECK(pictures.size() >= 4);
  }
  CHECK(contains(run("donut --still --ramp X").out, "XXX"));
  CHECK(run("saturn --still --no-shadows --axes --shadows --no-axes").out ==
        run("saturn --still").out);
  CHECK(run("saturn --still --no-axes --axes").out == run("saturn --still --axes").out);
}

TEST_CASE("every key changes the picture, and the status line's options bring it back exactly") {
  const PtyOptions wide{.size = {230, 16}};
  for (const std::string& program : each_scene) {
    const std::string command = "exec " + program + " --speed 0 ";
    const std::string status_key = contains(program, "-term") ? "" : "i";
    Pty pty(command, wide);
    settled(pty);
    pty.type(status_key);
    cell3d::Frame before = without_status(settled(pty));
    CHECK(options_shown(pty).empty());

    const std::string listed = run(program + " --describe keys").out;
    auto keys =
        matches(cell3d::replaced(listed, '\\', ""), "(?:fB| )([^ ])(?=[ ,][^\n]*fR\n|fR\n)");
    // These are about time, a series, the overlays and the way out.
    std::erase_if(keys, [](const std::string& key) { return contains("[],.tbri?q", key); });
    CHECK(keys.size() >= 12);
    std::stable_partition(keys.begin(), keys.end(),
                          [](const std::string& key) { return contains("xf", key); });
    if (program.starts_with("mesh"))
      std::swap(*std::ranges::find(keys, "x"), keys.back());  // once it is wire
    if (program.starts_with("mesh")) std::swap(*std::ranges::find(keys, "c"), keys.front());
    for (const std::string& key : keys) {
      INFO(program, " after ", key);
      pty.type(key);
      const cell3d::Frame after = without_status(settled(pty));
      CHECK(after != std::exchange(before, after));
      Pty again(command + options_shown(pty), wide);
      settled(again);
      again.type(status_key);
      CHECK(without_status(settled(again)) == after);
    }
  }
}

TEST_CASE("the status line undoes what the command gave, and pins nothing automatic") {
  const auto options_after = [](const std::string& command, const std::string& keys) {
    Pty pty("exec " + command, {.size = {200, 20}});
    settled(pty);
    pty.type(keys);
    settled(pty);
    return options_shown(pty);
  };
  CHECK(options_after("fdf-term maps/42.fdf --style solid --zoom 1.25 --show-hidden", "m-x") ==
        "--style wire --no-show-hidden --zoom 1");
  CHECK(options_after("fdf-term maps/42.fdf --pitch 30", "p") ==
        "--projection parallel --pitch 90");
  CHECK(options_after("fdf-term maps/42.fdf", "hlkj+-><").empty());
  CHECK(options_after("fdf-term maps/42.fdf --z-scale 2", "hw+>r").empty());
  CHECK(options_after("saturn --speed 0", "i+") == "--zoom 1.25");
}

TEST_CASE("a paused picture comes back with its time, also from a narrow status line") {
  Pty pty("exec fdf-term maps/42.fdf --pitch 30 --glyphs ascii --color none");
  settled(pty);
  pty.type("hh+>x ]");
  pty.wait(0.3);
  pty.type(" ");
  settled(pty);
  const std::string screen = pty.terminal.text();
  const std::size_t picture = screen.find("--z-scale");
  const std::string options =
      cell3d::replaced(screen.substr(picture, screen.find("42.fdf") - picture), '\n', " ");
  CHECK(contains(options, "--time "));
  CHECK(run("fdf-term maps/42.fdf --pitch 30 --glyphs ascii --size 80x23 -o - " + options)
            .out.starts_with(screen.substr(0, picture)));
}

TEST_CASE("the status line never parts an option from its value") {
  for (int columns = 24; columns < 34; ++columns) {
    Pty pty("exec donut --speed 0 --color none", {.size = {columns, 24}});
    settled(pty);
    pty.type("hk+wi");
    REQUIRE(pty.wait_until([&] { return contains(pty.terminal.text(), "--pan"); }));
    CHECK(matches(pty.terminal.text(), "(--(yaw|pitch|zoom|pan) -?[0-9])").size() == 4);
  }
}

TEST_CASE("space stops a viewer's move or series, and sets nothing spinning") {
  for (const std::string options : {"--to '--yaw 120'", "maps/wave.fdf --play"}) {
    Pty pty("exec fdf-term maps/42.fdf " + options, {.size = {160, 24}});
    pty.wait_until([&] { return contains(pty.terminal.text(), "? help"); });
    pty.wait(0.4);
    pty.type(" ");
    settled(pty);
    CHECK(contains(options_shown(pty), "--"));
    CHECK(!contains(options_shown(pty), "--spin"));
  }
}

TEST_CASE("keys go the way that their places on the keyboard say") {
  for (const auto& [key, effect] : std::map<std::string, std::string>{{"h", "--yaw 5"},
                                                                      {"l", "--yaw -5"},
                                                                      {"k", "--pitch 5"},
                                                                      {"j", "--pitch -5"},
                                                                      {"w", "--pan 0,0."},
                                                                      {"s", "--pan 0,-0."},
                                                                      {"a", "--pan -0."},
                                                                      {"d", "--pan 0."}}) {
    Pty pty("exec donut --speed 0");
    settled(pty);
    pty.type("i" + key);
    settled(pty);
    CHECK(options_shown(pty).starts_with(effect));
  }
}

TEST_CASE("every kind of option has a step for its keys, which stays in range") {
  using namespace cell3d;
  double length = 2, share = 0.9, angle = 0;
  std::optional<int> count;
  bool flag = false;
  number_option("--length", "X", "", length, {0.1, 100}).step(1);
  const Option shares = number_option("--share", "X", "", share, {0, 1});
  shares.step(1);
  number_option("--angle", "DEG", "", angle, angle_range).step(-1);
  count_option("--count", "", count, {3, 9}).step(1);
  flag_option("--flag", "", flag).step(1);
  CHECK((length == 2.5 && share == 0.95 && angle == -1 && count == 4 && flag));
  shares.step(1);
  shares.step(1);
  CHECK(share == 1);
}
