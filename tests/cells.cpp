#include "cell3d/cells/typesetter.hpp"
#include "support/checks.hpp"
#include "support/emulator.hpp"
#include "support/text.hpp"

using namespace cell3d;

namespace {

constexpr std::array<Rgb, 6> themes{black, 0x282c34, 0x002b36, 0x300a24, 0xfdf6e3, white};

struct Placed {
  int x, y;
  Sample sample;
};

Cell cell_of(const Style& style, const std::vector<Placed>& samples) {
  Canvas canvas(style.viewport({1, 1}));
  for (const auto& [x, y, sample] : samples) canvas.set(x, y, sample);
  Frame frame({1, 1});
  Typesetter(style).set(canvas, frame);
  return frame.at(0, 0);
}

// The contrast ratio of WCAG 2.
double contrast(Rgb a, Rgb b) {
  const auto luminance = [](Rgb color) {
    const auto linear = [](int channel) {
      return std::pow((channel / 255.0 + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(red(color)) + 0.7152 * linear(green(color)) +
           0.0722 * linear(blue(color)) + 0.05;
  };
  return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

}  // namespace

TEST_CASE("the ramp's glyph is entry floor(n·L), and turns round on a light background") {
  const auto glyph = [](float light, Background background) {
    return cell_of({.background = background}, {{0, 0, {white, light}}}).glyph;
  };
  CHECK(glyph(0, Background::dark) == U'.');
  CHECK(glyph(0.49F, Background::dark) == U';');
  CHECK(glyph(0.5F, Background::dark) == U'=');
  CHECK(glyph(1, Background::dark) == U'@');
  CHECK(glyph(0, Background::light) == U'@');
}

TEST_CASE("half blocks and braille put each sample in its place") {
  const Color red(ColorDepth::truecolor, 0xff0000);
  const Color green(ColorDepth::truecolor, 0x00ff00);
  const Style blocks{.glyphs = Glyphs::halves};
  CHECK(cell_of(blocks, {{0, 0, {0xff0000}}, {0, 1, {0x00ff00}}}) == Cell{U'▀', red, green});
  CHECK(cell_of(blocks, {{0, 1, {0xff0000}}}) == Cell{U'▄', red, {}});

  const Style braille{.glyphs = Glyphs::braille};
  const std::array<std::u32string, 4> dots{U"⠁⠈", U"⠂⠐", U"⠄⠠", U"⡀⢀"};
  for (int i = 0; i < 8; ++i)
    CHECK(cell_of(braille, {{i % 2, i / 2, {}}}).glyph == dots[i / 2][i % 2]);
  CHECK(cell_of(braille, {}) == Cell());
}

TEST_CASE("colours of the 256 map to themselves") {
  const auto index = [](Rgb color) {
    return nearest_color(color, ColorDepth::ansi256, Background::dark).value();
  };
  CHECK(index(0xff0000) == 196);
  CHECK(index(0x5f87af) == 67);
  CHECK(index(0x808080) == 244);
}

TEST_CASE("strokes of every palette, and of black and white, stand out from any theme") {
  for (const Rgb theme : themes) {
    const Background background{theme};
    for (const std::string& name : Palette::names()) {
      const Palette palette(name, {.background = background});
      std::vector<Rgb> colors{black, white, 0x0000ff};
      colors.insert(colors.end(), palette.shades().begin(), palette.shades().end());
      for (const Rgb color : colors) {
        INFO(name, " ", color);
        CHECK(contrast(legible(color, background), theme) > (background.is_light() ? 5 : 2.2));
      }
    }
  }
}

TEST_CASE("users' text never holds control codes") {
  CHECK(printable("a\x1b[31m\n\xc2\x9b\xff é") == "a\\x1b[31m\\x0a\\xc2\\x9b\\xff é");
  Frame frame({4, 1});
  frame.write(0, 0, "é\x1b漢xyz");
  CHECK(std::u32string{frame.at(0, 0).glyph, frame.at(1, 0).glyph, frame.at(2, 0).glyph,
                       frame.at(3, 0).glyph} == U"é??x");
}

namespace {

// The fitted cell for samples that `color_at` gives; `no_color` leaves one empty.
Cell fitted(const std::function<Rgb(int, int)>& color_at,
            Background background = Background::dark) {
  std::vector<Placed> samples;
  for (int i = 0; i < 32; ++i) {
    if (const Rgb color = color_at(i % 4, i / 4); color <= white)
      samples.push_back({i % 4, i / 4, {color}});
  }
  return testing::canonical(cell_of({.glyphs = Glyphs::blocks, .background = background}, samples));
}

constexpr Rgb nothing = ~0U;

}  // namespace

TEST_CASE("a fitted cell is the block element of its samples' shape, as Unicode names them") {
  const Color red(ColorDepth::truecolor, 0xff0000);
  const Color blue(ColorDepth::truecolor, 0x0000ff);
  testing::on_every_target([&] {
    for (int eighths = 1; eighths < 8; ++eighths) {  // LOWER n EIGHTHS BLOCK
      const Cell expected{static_cast<char32_t>(0x2580 + eighths), red, blue};
      CHECK(fitted([=](int, int y) { return y >= 8 - eighths ? 0xff0000 : 0xff; }) ==
            testing::canonical(expected));
    }
    for (int eighths = 1; eighths < 8; ++eighths) {  // LEFT n EIGHTHS BLOCK, in staggered samples
      const Cell expected{static_cast<char32_t>(0x2590 - eighths), red, blue};
      CHECK(fitted([=](int x, int y) { return 2 * x + y % 2 < eighths ? 0xff0000 : 0xff; }) ==
            testing::canonical(expected));
    }
    for (int bits = 1; bits < 15; ++bits) {  // upper left, upper right, lower left, lower right
      CHECK(fitted([=](int x, int y) {
              return (bits >> (y / 4 * 2 + x / 2) & 1) != 0 ? 0xff0000 : nothing;
            }) == Cell{U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟" [bits], red, {}});
    }
  });
}

TEST_CASE("empty space keeps the terminal's background, in reverse video if need be") {
  const Color grey(ColorDepth::truecolor, 0x808080);
  for (const Background background : {Background::dark, Background::light}) {
    CHECK(fitted([](int, int y) { return y < 3 ? 0x808080 : nothing; }, background) ==
          Cell{U'▅', grey, cut_out});
    CHECK(fitted([](int, int y) { return y > 4 ? 0x808080 : nothing; }, background) ==
          Cell{U'▃', grey, {}});
    CHECK(fitted([](int, int) { return 0x808080; }, background) == Cell{U' ', {}, grey});
    CHECK(fitted([](int, int) { return nothing; }, background) == Cell());
  }
}

TEST_CASE("what no glyph can follow is blended") {
  const Cell cell = fitted([](int x, int y) { return (x + y / 2) % 2 == 0 ? 0xcc0000 : 0x0000cc; });
  CHECK(cell.glyph == U' ');
  CHECK(difference(cell.background.value(), 0x660066) < difference(black, 0x080808));
}

TEST_CASE("in mixed cells, a particle is a dot over the surface behind it") {
  std::vector<Placed> samples(32);
  for (int i = 0; i < 32; ++i) samples[i] = {i % 4, i / 4, {0x402010}};
  samples.push_back({2, 6, {white, 1, Mark::particle}});
  CHECK(cell_of({.glyphs = Glyphs::mixed}, samples) ==
        Cell{U'⢀', {ColorDepth::truecolor, white}, {ColorDepth::truecolor, 0x402010}});
}

TEST_CASE("a fitted cell follows an edge in any one channel") {
  for (const Rgb step : {0x600000, 0x006000, 0x000060}) {
    CHECK(fitted([=](int x, int) { return 0x404040 + (x < 2 ? step : 0); }) ==
          testing::canonical(Cell{
              U'▌', {ColorDepth::truecolor, 0x404040 + step}, {ColorDepth::truecolor, 0x404040}}));
  }
}

TEST_CASE("samples that are too few for a glyph tint the background, and leave no fringe") {
  const auto sparse = [](int x, int y) { return (x + y / 2) % 2 == 0 ? 0x808080 : nothing; };
  for (const Rgb theme : themes) {
    const Rgb halfway = (theme >> 1 & 0x7f7f7f) + 0x404040;
    CHECK(difference(fitted(sparse, {theme}).background.value(), halfway) <=
          difference(black, 0x040404));
  }
}

TEST_CASE("in 256 colours an outline keeps its own colour, and is not greyed by the background") {
  std::vector<Placed> samples;
  for (int i = 0; i < 32; ++i) {
    if ((i % 4 + i / 8) % 4 != 0) samples.push_back({i % 4, i / 4, {0x000087}});
  }
  CHECK(cell_of({Glyphs::blocks, ColorDepth::ansi256, Background::light}, samples) ==
        Cell{U' ', {}, {ColorDepth::ansi256, 18}});
}

TEST_CASE("a faint fringe is left out where the background is only a guess") {
  const auto quarter = [](int x, int y) { return (x + y / 2) % 4 == 0 ? 0x505050 : nothing; };
  CHECK(fitted(quarter, {0x282c34}) != Cell());
  CHECK(fitted(quarter, {.color = 0x282c34, .is_exact = false}) == Cell());
}

TEST_CASE("a fade ends at the background, and what fades into it is left bare at either depth") {
  for (const Rgb theme : themes) {
    const Rgb faint = Palette("sand", {Glyphs::blocks, {}, {theme}}).faded(0x808080, 0);
    CHECK(difference(faint, theme) < difference(0x808080, theme) / 2);
    for (const ColorDepth depth : {ColorDepth::ansi256, ColorDepth::truecolor}) {
      std::vector<Placed> samples(32);
      for (int i = 0; i < 32; ++i) samples[i] = {i % 4, i / 4, {theme ^ 0x010101}};
      CHECK(cell_of({Glyphs::blocks, depth, {theme}}, samples) == Cell());
    }
  }
}

TEST_CASE("in 256 colours, a shade glyph is nearer its colour than with its two swapped") {
  int shaded = 0;
  long error = 0, swapped_error = 0;
  for (int level = 20; level < 250; level += 3) {
    const Rgb wanted = mix(black, 0xe08040, level / 255.0);
    std::vector<Placed> samples(32);
    for (int i = 0; i < 32; ++i) samples[i] = {i % 4, i / 4, {wanted}};
    const Cell cell = cell_of({Glyphs::blocks, ColorDepth::ansi256}, samples);
    if (cell.glyph != U'░') continue;  // LIGHT SHADE: a quarter of it is the foreground
    const Rgb fore = to_rgb(cell.foreground, black), back = to_rgb(cell.background, black);
    ++shaded;
    error += difference(mix(back, fore, 0.25), wanted);
    swapped_error += difference(mix(fore, back, 0.25), wanted);
  }
  CHECK(shaded > 3);
  CHECK(error < swapped_error);
}
