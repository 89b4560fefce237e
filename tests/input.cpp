#include "cell3d/terminal/input.hpp"

#include <fmt/format.h>

#include "support/checks.hpp"

using namespace cell3d;

namespace {

std::string described(const std::vector<Event>& events) {
  std::string text;
  for (const Event& event : events) {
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
      text += *background == Background::light ? "light" : "dark";
    } else {
      text += "ack";
    }
    text += ' ';
  }
  return text;
}

}  // namespace

TEST_CASE("keys, mouse reports and replies decode alike wherever the link splits them") {
  const std::string bytes =
      "q\x1b[A\x1bOB\x1b[1;5C\x1b[15~\x1b[[A\x1b\x1b[0n\x1b[<0;10;5M\x1b[<34;300;6M\x1b[<0;1;"
      "1m\x1b[<64;2;2M"
      "\x1b[M #$\x1b]11;rgb:ffff/fafa/f0f0\x1b\\\x1b]11;rgb:00/2b/36\a+";
  for (std::size_t cut = 0; cut < bytes.size(); ++cut) {
    InputDecoder decoder;
    std::string events = described(decoder.decode(bytes.substr(0, cut)));
    events += described(decoder.decode(bytes.substr(cut)));
    CHECK(events ==
          "q up down right other other esc ack press@9,4 2nd-drag@299,5 release@0,0 in@1,1 "
          "press@2,3 light dark + ");
  }
}

TEST_CASE("Alt and a key that begins a sequence swallows nothing") {
  CHECK(described(InputDecoder().decode("\x1bO\x1b[0n\x1b]q")) == "other ack q ");
}

TEST_CASE("a lone Esc is a key, and half a reply is not") {
  InputDecoder decoder;
  CHECK(decoder.decode("\x1b").empty());
  CHECK(described(decoder.give_up()) == "esc ");
  CHECK(decoder.decode("\x1b[0").empty());
  CHECK(decoder.give_up().empty());
}
