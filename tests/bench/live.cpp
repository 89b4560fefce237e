// The programs on a pseudo-terminal: how soon they start, what they cost, and how they lag.
#include <algorithm>
#include <ranges>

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

// Each frame and each probe ends with a status request, and a probe has nothing before it.
long frames_in(std::string_view bytes) {
  constexpr std::string_view request = "\x1b[5n";
  return std::ranges::count_if(std::views::split(bytes, request),
                               [](auto part) { return !part.empty(); });
}

struct Pace {
  double fps = 0, share_of_link = 0, worst_lag = 0;
};

// The link runs at `first_rate` for a while, and is measured a second after it changes to `rate`.
Pace pace_of(const std::string& command, double first_rate, double rate) {
  constexpr int runs = 3;
  Pace pace;
  for (int run = 0; run < runs; ++run) {
    Pty pty("exec " + command + " --color truecolor",
            {.size = {160, 45}, .down = {first_rate, 0.05}, .up = {infinity, 0.05}});
    pty.wait(2.5);
    pty.set_rate(rate);
    pty.wait(first_rate == rate ? 0 : 1);
    const std::size_t before = pty.received.size();
    const double seconds = 2 + 0.037 * run;
    pty.wait(seconds);
    const std::string shown = pty.received.substr(before);
    pace.fps += static_cast<double>(frames_in(shown)) / seconds / runs;
    pace.share_of_link += static_cast<double>(shown.size()) / seconds / rate / runs;
    const double pressed = seconds_now();
    pty.type("q");
    pty.wait_until([&] { return !pty.terminal.on_alternate_screen; });
    pace.worst_lag = std::max(pace.worst_lag, seconds_now() - pressed);
  }
  return pace;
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
  constexpr double kilobit = 125;
  fmt::print(
      "In truecolor at 160x45, with a round trip of 100 ms\n{:36}{:>16} {:>6} {:>10} {:>8}\n", "",
      "kbit/s", "fps", "link used", "q shows");
  for (const std::string command : {"saturn", "fdf-term maps/island.fdf --spin"}) {
    for (const auto& [first, then] :
         {std::pair(256, 256), {1000, 1000}, {1000, 256}, {256, 1000}}) {
      const Pace pace = pace_of(command, first * kilobit, then * kilobit);
      fmt::print("{:36}{:6} then {:4} {:6.1f} {:9.0f}% {:6.2f} s\n", command, first, then, pace.fps,
                 100 * pace.share_of_link, pace.worst_lag);
    }
  }
}

}  // namespace bench
