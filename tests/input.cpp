#include "terminal/input.hpp"

#include <fmt/format.h>

#include "support/checks.hpp"

using namespace cell3d;

namespace {

std::string decoded(std::string_view bytes, bool gives_up = false) {
  InputDecoder decoder;
  std::vector<std::optional<Event>> events;
  for (const char byte : bytes) events.push_back(decoder.take(byte));
  if (gives_up) events.push_back(decoder.give_up());
  std::string text;
  for (const auto& taken : events) {
    if (!taken) continue;
    const Event& event = *taken;
    if (const auto* key = std::get_if<Key>(&event)) {
      const std::array names{"up", "down", "right", "left", "other"};
      text += *key >= key_up       ? names[*key - key_up]
              : *key == key_escape ? "esc"
                                   : std::string(1, static_cast<char>(*key));
    } else if (const auto* mouse = std::get_if<Mouse>(&event)) {
      const std::array names{"press", "drag", "release", "in", "out"};
      text += fmt::format("{}{}@{},{}", mouse->primary ? "" : "2nd-", names[mouse->action],
                          mouse->x, mouse->y);
    } else if (const auto* background = std::get_if<Background>(&event)) {
      text += fmt::format("#{:06x}", background->color);
    } else if (const auto* identity = std::get_if<Identity>(&event)) {
      text += identity->has_wedges ? "wedges" : "truecolor";
    } else {
      text += std::array{"ack", "position"}[static_cast<int>(std::get<Reply>(event))];
    }
    text += ' ';
  }
  return text;
}

}  // namespace

TEST_CASE("keys, mouse reports and replies") {
  CHECK(decoded("q\x1b[A\x1bOB\x1b[1;5C\x1b[15~\x1b[[A\x1b\x1b[0n\x1b[24;1R+") ==
        "q up down right other other esc ack position + ");
  CHECK(decoded("\x1b[<0;10;5M\x1b[<34;300;6M\x1b[<0;1;1m\x1b[<64;2;2M\x1b[M #$") ==
        "press@9,4 2nd-drag@299,5 release@0,0 in@1,1 press@2,3 ");
}

TEST_CASE("a background's channels may have one to four digits") {
  CHECK(decoded("\x1b]11;rgb:1/2/f\aq") == "#1122ff q ");
  CHECK(decoded("\x1b]11;rgb:00/2b/36\aq") == "#002b36 q ");
  CHECK(decoded("\x1b]11;rgb:fff/888/000\x1b\\q") == "#ff8800 q ");
  CHECK(decoded("\x1b]11;rgb:2828/2c2c/3434\x1b\\q") == "#282c34 q ");
  CHECK(decoded("\x1b]11;rgb:2800/2c00/3400\x1b\\q") == "#282c34 q ");
}

TEST_CASE("a terminal's name means truecolor, and a multiplexer's does not") {
  CHECK(decoded("\x1bP>|XTerm(379)\x1b\\\x1bP>|tmux 3.3a\x1b\\q") == "truecolor q ");
}

TEST_CASE("a terminal has wedges only from the version that draws them") {
  for (const std::string name :
       {"kitty(0.26.5)", "foot(1.13.1)", "WezTerm 20240203-110809-5046fc22", "ghostty 1.3.1",
        "Konsole 25.08.1", "VTE(7600)"}) {
    CHECK(decoded("\x1bP>|" + name + "\x1b\\") == "wedges ");
  }
  for (const std::string name :
       {"foot(1.8.2)", "WezTerm 20210203-095643-70a364eb", "Konsole 23.08.5", "Zellij(4100)",
        "iTerm2 3.5", "contour 2147483647", "foot", ""}) {
    CHECK(decoded("\x1bP>|" + name + "\x1b\\") == "truecolor ");
  }
}

TEST_CASE("focus reports and replies to other programs are not keys") {
  CHECK(decoded("\x1b[I\x1b[O\x1b[?62;22c\x1b[>1;95;0c\x1b[?2026;2$y\x1b[8;24;80t\x1b[?0u"
                "\x1bP1$r0m\x1b\\\x1b_Gi=1;OK\x1b\\\x1b]52;c;" +
                std::string(500, 'q') + "\a+") == "+ ");
}

TEST_CASE("no sequence swallows the next key") {
  CHECK(decoded("\x1b[7$q\x1b[3$q\x1b[7^q") == "other q other q other q ");  // rxvt
  CHECK(decoded("\x1bO\x1b[0n") == "other ack ");
  CHECK(decoded("\x1b]1\x03\x1b[\x03") == "\x03 \x03 ");
}

TEST_CASE("a lone Esc is a key, and half a reply is not") {
  CHECK(decoded("\x1b").empty());
  CHECK(decoded("\x1b", true) == "esc ");
  CHECK(decoded("\x1b[0", true).empty());
  CHECK(decoded("\x1b]10;x\x1b", true).empty());
}

TEST_CASE("after any bytes, a reply and a key still arrive") {
  testing::Random random(14);
  const std::string_view alphabet("\x1b\x1b\x1b[[]PO_M<>|?$;:/01f9\\\aRnm~\xff\0", 30);
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string bytes;
    for (int i = random.whole(0, 90); i > 0; --i) bytes += random.among(alphabet);
    REQUIRE(decoded(bytes + "\x1b[0nq").ends_with("ack q "));
  }
}
