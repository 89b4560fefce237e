// The programs on a pseudo-terminal: how soon they start, what they cost, and how they lag.
#include <algorithm>

#include "bench/bench.hpp"
#include "cell3d/ansi/encoder.hpp"
#include "support/pty.hpp"
#include "terminal/clock.hpp"

namespace bench {
namespace {

using testing::Pty;

double median_start(const std::string& command, bool answers) {
  std::vector<double> times;
  for (int run = 0; run < 21; ++run) {
    const double started = seconds_now();
    Pty pty("exec " + command, {.answers = answers});
    // The first frame goes out in one write, which begins by erasing.
    pty.wait_until([&] { return pty.received.contains(erase_screen); });
    times.push_back(seconds_now() - started);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

long frames_in(std::string_view bytes) {
  long count = 0;
  for (std::size_t at = 0; (at = bytes.find("\x1b[?2026h", at)) != std::string_view::npos; ++at)
    ++count;
  return count;
}

}  // namespace

void start() {
  fmt::print(
      "From starting a shell to the first frame, and the share of a core over 10 s, at 80x24\n"
      "{:26} {:>10} {:>10} {:>7}\n",
      "", "answering", "silent", "CPU");
  for (const std::string command : {"donut", "saturn", "fdf-term maps/42.fdf",
                                    "fdf-term maps/island.fdf", "mesh-term models/knot.obj"}) {
    Pty pty("exec " + command + " --duration 10");
    pty.wait_for_exit();
    fmt::print("{:26} {:7.1f} ms {:7.1f} ms {:6.2f}%\n", command, 1e3 * median_start(command, true),
               1e3 * median_start(command, false), 10 * pty.outcome.cpu_seconds);
  }
  for (const int count : {1000, 100'000}) {
    const auto outcome =
        best_run(fmt::format("exec donut --format ans --frames {} >/dev/null", count), 1);
    fmt::print("donut's peak memory after {} frames: {:.1f} MB\n", count, outcome.megabytes);
  }
}

void lag() {
  fmt::print(
      "donut --glyphs blocks --color truecolor at 200x50, with a round trip of 100 ms\n"
      "{:>12} {:>6} {:>10} {:>24}\n",
      "link", "fps", "link used", "q shows, worst of five");
  for (const double bits_per_second : {256e3, 1e6, 100e6}) {
    double worst = 0;
    double seconds = 0;
    std::string shown;
    for (int run = 0; run < 5; ++run) {
      Pty pty("exec donut --glyphs blocks --color truecolor",
              {.size = {200, 50}, .down = {bits_per_second / 8, 0.05}, .up = {infinity, 0.05}});
      pty.wait(1.5);
      const std::size_t before = pty.received.size();
      pty.wait(2 + 0.037 * run);
      seconds += 2 + 0.037 * run;
      shown += pty.received.substr(before);
      const double pressed = seconds_now();
      pty.type("q");
      pty.wait_until([&] { return !pty.terminal.on_alternate_screen; });
      worst = std::max(worst, seconds_now() - pressed);
    }
    fmt::print("{:5.3g} Mbit/s {:6.1f} {:9.0f}% {:22.2f} s\n", bits_per_second / 1e6,
               static_cast<double>(frames_in(shown)) / seconds,
               800 * static_cast<double>(shown.size()) / seconds / bits_per_second, worst);
  }
}

}  // namespace bench
