// Our bytes against those of ncurses, for the very same frames.
#include <unistd.h>

#include <clocale>
#include <cmath>

#include "bench/bench.hpp"
#include "cell3d/ansi/encoder.hpp"
#include "cell3d/app/curses.hpp"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace bench {
namespace {

constexpr int frame_count = 100;
constexpr std::array depth_names{"none", "16", "256", "truecolor"};
constexpr std::array terminal_names{"xterm-256color", "xterm-256color", "xterm-256color",
                                    "xterm-direct"};

// Both leave out the first frame, and with it the set-up.
double ncurses_bytes(const std::vector<Frame>& frames, ColorDepth depth) {
  const std::unique_ptr<FILE, int (*)(FILE*)> sink(std::tmpfile(), std::fclose);
  const auto [columns, rows] = frames.front().size;
  setenv("COLUMNS", std::to_string(columns).c_str(), 1);
  setenv("LINES", std::to_string(rows).c_str(), 1);
  SCREEN* screen = newterm(terminal_names[static_cast<int>(depth)], sink.get(), sink.get());
  if (screen == nullptr) throw std::runtime_error("xterm-direct is unknown; install ncurses-term");
  start_color();
  use_default_colors();
  curs_set(0);
  leaveok(stdscr, true);
  typeahead(-1);

  off_t start = 0;
  for (const Frame& frame : frames) {
    draw_frame(stdscr, frame);
    refresh();
    if (start == 0) start = lseek(fileno(sink.get()), 0, SEEK_CUR);
  }
  const off_t end = lseek(fileno(sink.get()), 0, SEEK_CUR);
  endwin();
  delscreen(screen);
  return static_cast<double>(end - start) / (frame_count - 1);
}

}  // namespace

double our_bytes(const std::vector<Frame>& frames) {
  Encoder encoder(live_dialect);
  std::string bytes;
  encoder.encode(frames.front(), bytes);
  bytes.clear();
  for (const Frame& frame : frames) encoder.encode(frame, bytes);
  return static_cast<double>(bytes.size()) / (frame_count - 1);
}

std::vector<Frame> frames_of(Scene& scene, const Style& style, Size size, double zoom) {
  const Timeline motion = motion_of(scene, zoom);
  Renderer renderer(scene, style);
  std::vector<Frame> frames(frame_count, Frame(size));
  for (int i = 0; i < frame_count; ++i) renderer.render(motion.at(i / 25.0), frames[i]);
  return frames;
}

void bytes() {
  std::setlocale(LC_CTYPE, "C.UTF-8");
  fmt::print("Our bytes a frame, and how many times that ncurses sends\n{:29}{:>14}\n", "",
             fmt::join(depth_names, ""));
  std::array<double, 4> log_sums{};
  int rows = 0;
  double least = infinity;
  for (const Subject& subject :
       {donut_subject(), saturn_subject(), map_subject("island", "maps/island.fdf", false),
        map_subject("island", "maps/island.fdf", true)}) {
    for (int row = 0; row < 2 * std::ssize(glyph_sets); ++row, ++rows) {
      const Size size = sizes[row % 2];
      fmt::print("{:13} {:8}{:7}", subject.name, glyph_sets[row / 2].name, name_of(size));
      for (int depth = 0; depth < 4; ++depth) {
        const Style style{static_cast<Glyphs>(row / 2), static_cast<ColorDepth>(depth)};
        const auto frames = frames_of(*subject.scene, style, size);
        const double ours = our_bytes(frames);
        const double ratio = ncurses_bytes(frames, style.depth) / ours;
        fmt::print(" {:7.0f} {:5.2f}", ours, ratio);
        log_sums[depth] += std::log(ratio);
        least = std::min(least, ratio);
      }
      fmt::print("\n");
    }
  }
  fmt::print("{:29}", "geometric mean");
  for (const double sum : log_sums) fmt::print("{:14.2f}", std::exp(sum / rows));
  fmt::print("\ngeometric mean in colour {:.2f}; least of all {:.2f}\n",
             std::exp((log_sums[1] + log_sums[2] + log_sums[3]) / (3 * rows)), least);
}

}  // namespace bench
