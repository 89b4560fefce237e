// Wedges, against the shapes that their Unicode names give.
#include <fmt/format.h>

#include <sstream>

#include "record/cell_artist.hpp"
#include "support/checks.hpp"
#include "support/emulator.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

using namespace cell3d;

namespace {

// A name such as LOWER LEFT BLOCK DIAGONAL UPPER MIDDLE LEFT TO LOWER CENTRE gives a corner that is
// inked, and the two ends of the cut.
struct NamedWedge {
  char32_t glyph;
  Vec2 corner, from, to;

  [[nodiscard]] bool inks(const Vec2& point) const {
    const auto side = [&](const Vec2& p) {
      return (to.x - from.x) * (p.y - from.y) > (to.y - from.y) * (p.x - from.x);
    };
    return side(point) == side(corner);
  }
};

std::vector<NamedWedge> named_wedges() {
  std::istringstream numbers(testing::run(R"(python3 -c '
import re, unicodedata
for code in range(0x1fb3c, 0x1fb68):
    print(code)
    for point in re.split(" BLOCK DIAGONAL | TO ", unicodedata.name(chr(code))):
        down, across = point.rsplit(" ", 1)
        print(["LEFT", "CENTRE", "RIGHT"].index(across) / 2,
              ["UPPER", "UPPER MIDDLE", "LOWER MIDDLE", "LOWER"].index(down) / 3)')")
                                 .out);
  std::vector<NamedWedge> all;
  for (unsigned code = 0; numbers >> code;) {
    NamedWedge& wedge = all.emplace_back(code);
    for (Vec2* point : {&wedge.corner, &wedge.from, &wedge.to}) numbers >> point->x >> point->y;
  }
  REQUIRE(all.size() == 44);
  return all;
}

Cell cell_for(const NamedWedge& wedge, Rgb inked, std::optional<Rgb> bare, bool has_wedges) {
  const Style style{.glyphs = Glyphs::blocks, .has_wedges = has_wedges};
  Canvas canvas(style.viewport({1, 1}));
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 4; ++x) {
      const auto color = wedge.inks({(x + 0.5) / 4, (y + 0.5) / 8}) ? inked : bare;
      if (color) canvas.set(x, y, {*color});
    }
  }
  Frame frame({1, 1});
  Typesetter(style).set(canvas, frame);
  return frame.at(0, 0);
}

bool has_wedges(std::string_view bytes) { return bytes.contains("\xf0\x9f\xad"); }

}  // namespace

TEST_CASE("an outline of a wedge's shape becomes that wedge, but a soft edge never does") {
  for (const NamedWedge& wedge : named_wedges()) {
    INFO(fmt::format("U+{:X}", static_cast<unsigned>(wedge.glyph)));
    testing::on_every_target([&] {
      CHECK(cell_for(wedge, white, {}, true) == Cell{wedge.glyph, {ColorDepth::truecolor, white}});
      CHECK(cell_for(wedge, white, {}, false).glyph < U'\U00010000');
      CHECK(cell_for(wedge, 0x808080, 0x888888, true).glyph < U'\U00010000');
    });
  }
}

TEST_CASE("images draw each wedge as its name says") {
  CellArtist artist({.format = Format::png, .size = {1, 1}, .font_size = 60});
  const int width = artist.image_width(), height = artist.image_height();
  for (const NamedWedge& wedge : named_wedges()) {
    int wrong = 0;
    for (int i = 0; const int level : artist.stencil(wedge.glyph).pixels) {
      const auto [y, x] = std::div(i++, width);
      const bool is_ink = wedge.inks({(x + 0.5) / width, (y + 0.5) / height});
      wrong += is_ink ? level < CellArtist::levels / 2 : level > CellArtist::levels / 2;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("wedges are on in images and off in streams, unless the last option says otherwise") {
  const auto output = [](const std::string& options) {
    return testing::run("TERM=xterm-kitty donut --glyphs blocks --frames 1 " + options).out;
  };
  for (const std::string way : {"", "--format ans", "--format cast"}) {
    CHECK(!has_wedges(output(way)));
    CHECK(has_wedges(output(way + " --no-wedges --wedges")));
    CHECK(!has_wedges(output(way + " --wedges --no-wedges")));
  }
  for (const std::string way : {"--format png", "--format gif", "--format y4m"}) {
    CHECK((output(way) == output(way + " --wedges")));
    CHECK((output(way) != output(way + " --no-wedges")));
  }
}
