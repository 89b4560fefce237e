#include <fmt/format.h>
#include <gif_lib.h>
#include <png.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <numeric>
#include <regex>
#include <sstream>

#include "cell3d/heightmap/read.hpp"
#include "cell3d/scenes/donut.hpp"
#include "cell3d/scenes/renderer.hpp"
#include "cell3d/scenes/terrain.hpp"
#include "support/checks.hpp"
#include "support/pty.hpp"

using namespace cell3d;
using namespace testing;

namespace {

const std::array<std::string, 3> programs{"donut", "saturn", "fdf-term maps/peak.fdf"};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgb> pixels;
  int delay = 0;
};

// Each frame as a viewer shows it, decoded by giflib.
std::vector<Image> read_gif(const std::string& path) {
  GifFileType* gif = DGifOpenFileName(path.c_str(), nullptr);
  REQUIRE(gif != nullptr);
  REQUIRE(DGifSlurp(gif) == GIF_OK);
  Image shown{gif->SWidth, gif->SHeight,
              std::vector<Rgb>(1UL * gif->SWidth * gif->SHeight, no_color)};
  std::vector<Image> frames;
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, i, &control);
    const GifImageDesc& area = gif->SavedImages[i].ImageDesc;
    for (int at = 0; at < area.Width * area.Height; ++at) {
      const int entry = gif->SavedImages[i].RasterBits[at];
      if (entry == control.TransparentColor) continue;
      const GifColorType color = area.ColorMap->Colors[entry];
      shown.pixels[(area.Top + at / area.Width) * shown.width + area.Left + at % area.Width] =
          rgb(color.Red, color.Green, color.Blue);
    }
    shown.delay = control.DelayTime;
    frames.push_back(shown);
  }
  DGifCloseFile(gif, nullptr);
  return frames;
}

Image read_png(const std::string& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  REQUIRE(png_image_begin_read_from_file(&png, path.c_str()) != 0);
  png.format = PNG_FORMAT_RGB;
  std::vector<png_byte> bytes(PNG_IMAGE_SIZE(png));
  REQUIRE(png_image_finish_read(&png, nullptr, bytes.data(), 0, nullptr) != 0);
  Image image{static_cast<int>(png.width), static_cast<int>(png.height)};
  for (std::size_t i = 0; i < bytes.size(); i += 3)
    image.pixels.push_back(rgb(bytes[i], bytes[i + 1], bytes[i + 2]));
  return image;
}

// The colour at (u, v) within a cell, each from 0 to 1.
Rgb pixel(const Image& image, Size size, int cell, double u, double v) {
  const int row = cell / size.columns;
  const int x = static_cast<int>((cell % size.columns + u) * image.width / size.columns);
  const int y = static_cast<int>((row + v) * image.height / size.rows);
  return image.pixels[y * image.width + x];
}

// The screen after each event.
std::vector<Frame> play_cast(const std::string& cast, double fps = 25) {
  std::istringstream lines(cast);
  std::string line;
  std::getline(lines, line);
  const auto header = nlohmann::json::parse(line);
  CHECK(header["version"] == 2);
  Emulator terminal({header["width"], header["height"]});
  std::vector<Frame> frames;
  while (std::getline(lines, line)) {
    const auto event = nlohmann::json::parse(line);
    CHECK(event[0].get<double>() == doctest::Approx(static_cast<double>(frames.size()) / fps));
    terminal.feed(event[2].get<std::string>());
    CHECK(terminal.cursor_visible == (lines.peek() == EOF));
    frames.push_back(terminal.screen());
  }
  CHECK(terminal.pen_is_plain());
  return frames;
}

int cells_changed(const Frame& a, const Frame& b) {
  return std::transform_reduce(a.cells.begin(), a.cells.end(), b.cells.begin(), 0, std::plus(),
                               std::not_equal_to());
}

}  // namespace

TEST_CASE("a cast holds the frames, one to an event") {
  Donut donut({});
  Renderer renderer(donut, {.ramp = U"\"\\é"});
  Frame frame({80, 24});
  const auto frames = play_cast(run("donut --ramp '\"\\é' --frames 10 --format cast").out);
  REQUIRE(frames.size() == 10);
  for (int i = 0; i < 10; ++i) {
    renderer.render({i * 0.04}, frame);
    CHECK(frames[i] == canonical(frame));
  }
}

TEST_CASE("each program's loop has no seam") {
  for (const std::string& program : programs) {
    INFO(program);
    const auto frames = play_cast(run(program + " --size 60x20 --format cast").out);
    REQUIRE(frames.size() == 300);
    // Time wraps, so what tells is whether the motion has arrived a moment before it does.
    const auto arriving =
        play_cast(run(program + " --size 60x20 --format cast --time 11.9999 --fps 0.25").out, 0.25);
    CHECK(cells_changed(arriving[0], frames[0]) < cells_changed(frames[0], frames[1]) / 5);
    CHECK(cells_changed(frames.back(), frames[0]) > 0);
    CHECK(cells_changed(frames.back(), frames[0]) <
          1.25 * std::max(cells_changed(frames[0], frames[1]),
                          cells_changed(frames[298], frames[299])));
  }
  CHECK(play_cast(run("donut --speed -7 --size 9x9 --format cast").out).size() == 43);
}

TEST_CASE("a GIF holds the frames' half blocks, for the right time") {
  const Scratch scratch;
  const Size size{40, 12};
  run("donut --glyphs halves --size 40x12 --frames 9 --fps 30 -o " + scratch / "d.gif");
  const auto images = read_gif(scratch / "d.gif");
  REQUIRE(images.size() == 9);
  Donut donut({});
  Renderer renderer(donut, {.glyphs = Glyphs::halves, .background = Background::dark});
  Frame frame(size);
  int centiseconds = 0;
  for (int i = 0; i < 9; ++i) {
    renderer.render({i / 30.0}, frame);
    // The first frame is exact. Later ones may be a little off, and much off in a few places.
    const int wrong = count_samples(renderer.canvas(), [&](int x, int y) {
      const Rgb shown = pixel(images[i], size, y / 2 * size.columns + x, 0.5, 0.25 + y % 2 * 0.5);
      return difference(shown, renderer.canvas().at(x, y).color) >
             (i == 0 ? 0 : difference(black, 0x202020));
    });
    CHECK(wrong <= (i == 0 ? 0 : 5));
    centiseconds += images[i].delay;
  }
  CHECK(centiseconds == 30);
}

TEST_CASE("a PNG holds the frame's braille dots and letters") {
  const Scratch scratch;
  const Size size{80, 24};
  Terrain terrain(read_heightmap(CELL3D_SOURCE "/maps/42.fdf"));
  Renderer renderer(terrain, {.glyphs = Glyphs::braille, .background = Background::dark});
  Frame frame(size);
  renderer.render({0, terrain.home()}, frame);
  run("fdf-term maps/42.fdf --glyphs braille -o " + scratch / "dots.png");
  const Image dots = read_png(scratch / "dots.png");
  CHECK(count_samples(renderer.canvas(), [&](int x, int y) {
          const int cell = y / 4 * size.columns + x / 2;
          const Rgb expected =
              renderer.canvas().inks(y)[x] == 0 ? black : frame.cells[cell].foreground.value();
          return pixel(dots, size, cell, 0.25 + x % 2 * 0.5, 0.125 + y % 4 * 0.25) != expected;
        }) == 0);

  run("donut --size 1x1 --angle-a 0 --ramp _ --background light --color none -o " +
      scratch / "low.png");
  const Image low = read_png(scratch / "low.png");
  const auto middle = low.pixels.begin() + std::ssize(low.pixels) / 2;
  CHECK(std::all_of(low.pixels.begin(), middle, [](Rgb color) { return color == white; }));
  CHECK(std::any_of(middle, low.pixels.end(), [](Rgb color) { return luma(color) < 100; }));
}

TEST_CASE("a GIF of more colours than a palette holds stays close to the PNG") {
  const Scratch scratch;
  const std::string command =
      "fdf-term maps/flower.fdf --style solid --spin --size 100x30 --font-size 6 ";
  run(command + "--frames 5 -o " + scratch / "a.gif");
  run(command + "--time 0.16 -o " + scratch / "a.png");
  const Image gif = read_gif(scratch / "a.gif").back();
  const Image png = read_png(scratch / "a.png");
  const long error = std::transform_reduce(gif.pixels.begin(), gif.pixels.end(), png.pixels.begin(),
                                           0L, std::plus(), difference);
  CHECK(error > 0);
  CHECK(error / std::ssize(png.pixels) <= difference(black, 0x050505));
}

TEST_CASE("ImageMagick and asciinema accept the files, which do not depend on the environment") {
  const Scratch scratch;
  for (const std::string& program : programs) {
    for (const std::string format : {"txt", "ans", "cast", "gif", "png"}) {
      const std::string command =
          fmt::format("{} {} -o ", program, format == "png" ? "" : "--frames 4");
      const std::string file = scratch / ("out." + format);
      INFO(command, file);
      CHECK(run(command + file).status == 0);
      CHECK(run(fmt::format("NO_COLOR=1 LC_ALL=C TERM=dumb COLUMNS=9 {} - --format {}", command,
                            format))
                .out == read_file(file));
    }
    CHECK(std::ranges::count(read_file(scratch / "out.txt"), '\f') == 3);
    CHECK(run(fmt::format("convert -regard-warnings {} {} null:", scratch / "out.gif",
                          scratch / "out.png"))
              .status == 0);
    Pty player(fmt::format("HOME={} exec asciinema play {}", scratch / "", scratch / "out.cast"));
    REQUIRE(player.wait_for_exit());
    CHECK(player.terminal.screen() == play_cast(read_file(scratch / "out.cast")).back());
  }
  for (const char* still :
       {"--color none", "--speed 0 --frames 3", "--color none --glyphs blocks --size 2x1"}) {
    CHECK(run(fmt::format("donut --fps 2 {0} -o {1} && convert -regard-warnings {1} null:", still,
                          scratch / "few.gif"))
              .status == 0);
  }
}

TEST_CASE("a live session under asciinema rec holds no queries") {
  const Scratch scratch;
  Pty pty(fmt::format("HOME={} exec asciinema rec -q -c 'donut --frames 9' {}", scratch / "",
                      scratch / "live.cast"));
  REQUIRE(pty.wait_for_exit());
  const std::string cast = read_file(scratch / "live.cast");
  CHECK((contains(cast, "$$") && !contains(cast, "[5n") && !contains(cast, "]11;")));
}

TEST_CASE("a font is found by its generic name in any case, and as a later face of a collection") {
  const Scratch scratch;
  const auto drawn_with = [](const std::string& font, const std::string& environment = "") {
    const Outcome outcome =
        run(fmt::format("{} donut --size 9x4 --format png --font '{}'", environment, font));
    CHECK(outcome.status == 0);
    return outcome.out;
  };
  CHECK(drawn_with("Monospace") == drawn_with("monospace"));

  const auto word = [](std::size_t n) {
    return std::string{static_cast<char>(n >> 24), static_cast<char>(n >> 16),
                       static_cast<char>(n >> 8), static_cast<char>(n)};
  };
  const auto file_of = [](const std::string& name) {
    return run("fc-match -f '%{file}' '" + name + "'").out;
  };
  // A collection is a header and the fonts, with their tables' offsets counted from its start.
  std::string header = "ttcf" + word(0x10000) + word(2);
  std::string fonts;
  for (const char* name : {"DejaVu Sans Mono", "DejaVu Sans Mono:bold"}) {
    std::string font = read_file(file_of(name));
    const std::size_t start = 20 + fonts.size();
    for (int at = 20; at < 20 + 16 * font[5]; at += 16) {
      std::size_t offset = 0;
      for (const unsigned char byte : font.substr(at, 4)) offset = offset << 8 | byte;
      font.replace(at, 4, word(offset + start));
    }
    header += word(start);
    fonts += font;
  }
  scratch.write("both.ttc", header + fonts);
  const std::string settings = scratch.write(
      "fonts.conf",
      fmt::format("<fontconfig><dir>{0}</dir><cachedir>{0}cache</cachedir></fontconfig>",
                  scratch / ""));
  const std::string bold = drawn_with("DejaVu Sans Mono:bold", "FONTCONFIG_FILE=" + settings);
  CHECK((bold == drawn_with(file_of("DejaVu Sans Mono:bold"))));
  CHECK((bold != drawn_with("DejaVu Sans Mono")));
}

TEST_CASE("a cast carries a background that is given as its theme") {
  const auto header = [](const std::string& options) {
    return nlohmann::json::parse(
        run("donut --frames 1 --format cast " + options + " | head -1").out);
  };
  CHECK(!header("").contains("theme"));
  const auto theme = header("--background light")["theme"];
  CHECK((theme["bg"] == "#ffffff" && theme["fg"] == "#000000"));
  CHECK(header("--background '#002B36'")["theme"]["bg"] == "#002b36");
  CHECK(std::regex_match(theme["palette"].get<std::string>(),
                         std::regex("(#[0-9a-f]{6}:){15}#[0-9a-f]{6}")));
}
