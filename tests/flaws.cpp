// Voids and spikes, as they show in the picture of a large map.
#include <fmt/format.h>

#include "support/checks.hpp"
#include "support/picture.hpp"
#include "support/pty.hpp"

using namespace cell3d;
using namespace testing;

namespace {

// A file of 600x600 rough hills, in which `change` may alter each height.
std::string hills_file(const Scratch& scratch, const std::string& name,
                       const std::function<double(int, int, double)>& change) {
  std::string text;
  for (int y = 0; y < 600; ++y) {
    for (int x = 0; x < 600; ++x) {
      const double height = 900 + 500 * std::sin(x / 70.0) * std::cos(y / 50.0) +
                            120 * std::sin(x / 5.0) * std::sin(y / 6.0);
      text += fmt::format("{:.0f} ", change(x, y, height));
    }
    text += '\n';
  }
  return "fdf-term --projection parallel " + scratch.write(name, text);
}

// From above at 80x24, the map is 48 columns wide, from column 16.
bool has_near(const Frame& frame, int x, int y, const std::function<bool(const Cell&)>& holds) {
  return patch_where(frame, [&](const Cell& cell, int column, int row) {
           return std::abs(column + 0.5 - (16 + x * 48 / 599.0)) < 1.3 &&
                  std::abs(row + 0.5 - y * 24 / 599.0) < 1.1 && holds(cell);
         }).count > 0;
}

}  // namespace

TEST_CASE("every small void is marked, in both styles and without colour, and nothing else is") {
  const Scratch scratch;
  const auto is_void = [](int x, int y) { return x % 100 / 3 == 17 && y % 100 / 3 == 17; };
  const std::string damaged = hills_file(
      scratch, "a.fdf", [&](int x, int y, double height) { return is_void(x, y) ? NAN : height; });
  const std::string healthy =
      hills_file(scratch, "b.fdf", [](int, int, double height) { return height; });
  for (const std::string options :
       {"", " --style wire", " --color none", " --style wire --color none", " --glyphs halves"}) {
    INFO(options);
    const Frame frame = picture_of(damaged + options);
    for (int i = 0; i < 36; ++i) {
      CHECK(has_near(frame, 52 + i % 6 * 100, 52 + i / 6 * 100,
                     [](const Cell& cell) { return cell.glyph == U'x' || cell.glyph == U'▒'; }));
    }
    CHECK(lettered(frame, U"x▒").count < 4 * 36);
    CHECK(lettered(picture_of(healthy + options), U"x▒").count == 0);
  }
  CHECK(lettered(picture_of("printf '1 2 9\\n4 nan 6\\n7 8 3' | fdf-term -"), U"x").count == 1);
}

TEST_CASE("every spike shows, among hills as tall as it is") {
  const Scratch scratch;
  const std::string spiked = hills_file(scratch, "a.fdf", [](int x, int y, double height) {
    return height + (x % 100 == 37 && y % 100 == 61 ? 500 : 0);
  });
  for (const std::string style : {" --style solid", " --style wire"}) {
    const Frame frame = picture_of(spiked + style + " --palette viridis --range 0,4000");
    for (int i = 0; i < 36; ++i) {
      INFO(style, " ", i);
      CHECK(has_near(frame, 37 + i % 6 * 100, 61 + i / 6 * 100, [](const Cell& cell) {
        return std::max(red(to_rgb(cell.foreground, black)), red(to_rgb(cell.background, black))) >
               100;
      }));
    }
  }
}

TEST_CASE("spikes by the hundred, such as seamounts, keep the colours of their heights") {
  const Scratch scratch;
  const std::string spiked = hills_file(scratch, "a.fdf", [](int x, int y, double height) {
    return height + (x % 50 == 37 && y % 50 == 11 ? 500 : 0);
  });
  const Frame frame = picture_of(spiked + " --palette viridis --range 0,4000");
  const auto is_yellowish = [](const Cell& cell, int, int) {
    return std::max(red(to_rgb(cell.foreground, black)), red(to_rgb(cell.background, black))) > 100;
  };
  CHECK(patch_where(frame, is_yellowish).count == 0);
}
