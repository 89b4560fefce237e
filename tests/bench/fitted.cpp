// Fitted cells against libchafa, which is given each scene as a finished image, and against halves.
#include <chafa.h>

#include <cmath>

#include "bench/bench.hpp"

namespace bench {
namespace {

constexpr int pixels_a_side = 8;  // of a cell

// Converting and printing, at libchafa's default effort, on one thread.
double chafa_seconds(Scene& scene, double zoom) {
  const Viewport viewport{
      usual_size.columns * pixels_a_side, usual_size.rows * pixels_a_side, 2, {8, 8}, 2,
      glyph_set(Glyphs::blocks).traits};
  std::vector<std::vector<std::uint8_t>> images;
  for (const double time : {0, 1, 2, 3}) {
    const Shot shot = motion_of(scene, zoom).at(time);
    Canvas canvas(viewport);
    scene.draw(canvas, aim(scene, viewport, shot), shot,
               Palette(scene.palette(), {Glyphs::blocks}));
    auto& image = images.emplace_back();
    for (const Ink ink : std::span(canvas.inks(0), 1UL * viewport.width * viewport.height)) {
      for (const int channel : {red(ink), green(ink), blue(ink), 255}) image.push_back(channel);
    }
  }

  chafa_set_n_threads(1);
  ChafaSymbolMap* symbols = chafa_symbol_map_new();
  chafa_symbol_map_apply_selectors(symbols, "block+space-wide", nullptr);
  ChafaCanvasConfig* config = chafa_canvas_config_new();
  chafa_canvas_config_set_geometry(config, usual_size.columns, usual_size.rows);
  chafa_canvas_config_set_symbol_map(config, symbols);
  ChafaCanvas* canvas = chafa_canvas_new(config);
  const double seconds = cpu_per_frame(static_cast<int>(images.size()), [&](int frame) {
    chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGBA8_PREMULTIPLIED, images[frame].data(),
                                 viewport.width, viewport.height, 4 * viewport.width);
    g_string_free(chafa_canvas_print(canvas, nullptr), TRUE);
  });
  chafa_canvas_unref(canvas);
  chafa_canvas_config_unref(config);
  chafa_symbol_map_unref(symbols);
  return seconds;
}

}  // namespace

void fitted() {
  const testing::Scratch scratch;
  write_hills(scratch / "hills.fdf", 1201);
  fmt::print(
      "Blocks in truecolor at 200x50: time with wedges, bytes "
      "without\n{:24}{:>10}{:>10}{:>7}{:>10}{:>10}{:>7}\n",
      "", "libchafa", "ours", "ratio", "halves", "ours", "ratio");
  Vec2 log_sums(0);
  int count = 0;
  for (const Subject& subject :
       {donut_subject(), saturn_subject(), map_subject("island", "maps/island.fdf", true),
        map_subject("1201x1201", scratch / "hills.fdf", true)}) {
    for (const double zoom : {1.0, 1.5}) {
      const Vec2 seconds(
          chafa_seconds(*subject.scene, zoom),
          cpu_per_frame(50,
                        whole_frames(*subject.scene, {.glyphs = Glyphs::blocks, .has_wedges = true},
                                     usual_size, zoom)));
      const auto bytes_in = [&](Glyphs glyphs) {
        return our_bytes(frames_of(*subject.scene, {glyphs}, usual_size, zoom));
      };
      const Vec2 bytes(bytes_in(Glyphs::halves), bytes_in(Glyphs::blocks));
      fmt::print("{:16}zoom {:<3}{:7.1f} ms{:7.2f} ms{:7.1f}{:8.0f} B{:8.0f} B{:7.2f}\n",
                 subject.name, zoom, 1e3 * seconds.x, 1e3 * seconds.y, seconds.x / seconds.y,
                 bytes.x, bytes.y, bytes.y / bytes.x);
      log_sums += Vec2(std::log(seconds.x / seconds.y), std::log(bytes.y / bytes.x));
      ++count;
    }
  }
  fmt::print("{:44}{:7.1f}{:27.2f}\n", "geometric mean", std::exp(log_sums.x / count),
             std::exp(log_sums.y / count));
}

}  // namespace bench
