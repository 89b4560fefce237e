// How the colour depth and the wedges are learnt: from variables, from the terminal, and from tmux.
#include <fmt/format.h>

#include "support/checks.hpp"
#include "support/pty.hpp"

using namespace testing;

namespace {

const std::string resting_donut = "donut --glyphs blocks --speed 0";

// What the cells on the screen use.
std::string looks_of(const Pty& pty) {
  bool has_rgb = false, has_256 = false, has_wedges = false;
  for (const cell3d::Cell& cell : pty.terminal.screen().cells) {
    has_rgb |= cell.background.depth() == cell3d::ColorDepth::truecolor;
    has_256 |= cell.background.depth() == cell3d::ColorDepth::ansi256;
    has_wedges |= cell.glyph >= 0x1fb3c && cell.glyph <= 0x1fb67;
  }
  return fmt::format("{}{}{}", has_rgb ? "rgb" : "", has_256 ? "256" : "",
                     has_wedges ? " wedges" : "");
}

bool comes_to_look(Pty& pty, const std::string& looks) {
  return pty.wait_until([&] { return looks_of(pty) == looks; });
}

std::string in_tmux(const Scratch& scratch, const std::string& flags, const std::string& command) {
  return fmt::format(
      "exec tmux -u -f /dev/null -S {} {} start \\; set -g destroy-unattached \\; new '{}'",
      scratch / "socket", flags, command);
}

}  // namespace

TEST_CASE("variables tell the depth and the wedges") {
  for (const auto& [variables, looks] : std::vector<std::pair<std::string, std::string>>{
           {"", "256"},
           {"WT_SESSION=1", "rgb"},
           {"TERM=alacritty", "rgb"},
           {"TERM=xterm-kitty", "rgb wedges"},
           {"TERM=xterm-kitty STY=1.x", "256"},
           {"VTE_VERSION=7006", "rgb wedges"},
           {"VTE_VERSION=5803", "rgb"},
           {"VTE_VERSION=7006 XTERM_VERSION=379", "rgb"},
           {"VTE_VERSION=7006 TERM_PROGRAM=vscode", "256"}}) {
    Pty pty(fmt::format("{} exec {} --still", variables, resting_donut));
    REQUIRE(pty.wait_for_exit());
    CHECK_MESSAGE(looks_of(pty) == looks, variables);
  }
}

TEST_CASE("in xterm, no outline is a wide cut-out, whose top would show as a hairline") {
  const auto wide_cut_outs = [](const std::string& variables) {
    Pty pty(fmt::format("{} exec {} --still", variables, resting_donut));
    REQUIRE(pty.wait_for_exit());
    return std::ranges::count_if(pty.terminal.screen().cells, [](const cell3d::Cell& cell) {
      return cell.background == cell3d::cut_out && (cell.glyph == U'▊' || cell.glyph == U'▋');
    });
  };
  CHECK(wide_cut_outs("COLORTERM=truecolor") > 0);
  CHECK(wide_cut_outs("XTERM_VERSION=379") == 0);
}

TEST_CASE("a terminal is asked its name whatever TERM says, and is not waited for") {
  Pty pty("TERM=konsole-256color exec " + resting_donut);
  REQUIRE(comes_to_look(pty, "256"));
  CHECK(contains(pty.received, "\x1b[>q"));
  pty.type("\x1bP>|Konsole 25.12.1\x1b\\");
  CHECK(comes_to_look(pty, "rgb wedges"));
}

TEST_CASE("its name counts for more than an inherited variable, and less than an option") {
  Pty inherited("VTE_VERSION=7006 exec " + resting_donut);
  REQUIRE(comes_to_look(inherited, "rgb wedges"));
  inherited.type("\x1bP>|mlterm(3.9.3)\x1b\\");
  CHECK(comes_to_look(inherited, "rgb"));

  Pty told("exec " + resting_donut + " --no-wedges");
  REQUIRE(comes_to_look(told, "256"));
  told.type("\x1bP>|kitty(0.26.5)\x1b\\");
  CHECK(comes_to_look(told, "rgb"));
}

TEST_CASE("a terminal that might misread the question is not asked its name") {
  for (const char* variables : {"TERM=linux", "TERM=vt100", "TERM=screen", "NO_COLOR=1"}) {
    Pty pty(fmt::format("{} exec donut --frames 1", variables));
    REQUIRE(pty.wait_for_exit());
    CHECK((contains(pty.received, "$$") && !contains(pty.received, "\x1b[>q")));
  }
}

TEST_CASE("in a real tmux whose client has RGB, the picture is in truecolor") {
  const Scratch scratch;
  Pty pty(in_tmux(scratch, "-T RGB", resting_donut));
  CHECK(comes_to_look(pty, "rgb"));
}

TEST_CASE(
    "in a real tmux whose client lacks RGB, it is in our 256 colours whatever COLORTERM says") {
  const Scratch scratch;
  Pty pty(in_tmux(scratch, "", "COLORTERM=truecolor " + resting_donut));
  // tmux's own conversion would mix no shades.
  CHECK(pty.wait_until([&] { return pty.terminal.shows("░") && looks_of(pty) == "256"; }));
}

TEST_CASE("in a real tmux, the name that its client tells gives wedges") {
  const Scratch scratch;
  Pty pty(in_tmux(scratch, "-T RGB", resting_donut));
  REQUIRE(pty.wait_until([&] { return contains(pty.received, "\x1b[>q"); }));
  pty.type("\x1bP>|foot(1.13.1)\x1b\\");
  CHECK(comes_to_look(pty, "rgb wedges"));
}

TEST_CASE("a tmux that is missing or hung holds up neither the picture nor the end") {
  const Scratch scratch;
  const std::string hung = scratch.write("tmux", "#!/bin/sh\nexec /bin/sleep 100\n");
  std::filesystem::permissions(hung, std::filesystem::perms::owner_all);
  for (const std::string& path : {scratch / "", scratch / "nowhere"}) {
    Pty pty(fmt::format("TMUX=x PATH={} exec " CELL3D_BIN "/{}", path, resting_donut));
    CHECK(comes_to_look(pty, "256"));
    pty.type("q");
    CHECK((pty.wait_for_exit() && pty.outcome.status == 0));
  }
}
