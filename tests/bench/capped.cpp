// Frames under a cap, against exact ones and against dropping frames.
#include <cmath>

#include "ansi/throttle.hpp"
#include "bench/bench.hpp"
#include "cells/look.hpp"

namespace bench {
namespace {

constexpr Size capped_size{160, 45};
constexpr double cap = 125'000;     // bytes a second
constexpr int first_measured = 25;  // frame

double frame_error(const Frame& a, const Frame& b) {
  const auto look = [](const Cell& cell) {
    return Look(cell, imprint_of(cell.glyph), Background::dark);
  };
  double error = 0;
  for (std::size_t i = 0; i < a.cells.size(); ++i)
    error += error_between(look(a.cells[i]), look(b.cells[i]));
  return error;
}

}  // namespace

void capped() {
  fmt::print("At 160x45 and 125 kB/s\n{:16}{:>12}{:>9}{:>8}{:>22}{:>16}\n", "", "uncapped",
             "updates", "of cap", "dropping's error over", "CPU over exact");
  for (const Subject& subject :
       {donut_subject(), saturn_subject(), map_subject("island", "maps/island.fdf", true),
        map_subject("42", "maps/42.fdf", false), model_subject("knot", "models/knot.obj")}) {
    const Style style{subject.scene->glyphs() == Glyphs::ascii ? Glyphs::blocks
                                                               : subject.scene->glyphs()};
    const std::vector<Frame> frames = frames_of(*subject.scene, style, capped_size);
    const double rate = 25 * our_bytes(frames);
    const double every = std::max(1.0, rate / cap);
    Throttle throttle(25, 0, cap);
    std::string bytes;
    double updates = 0, error = 0, dropping_error = 0;
    for (int i = 0; i < std::ssize(frames); ++i) {
      const bool is_sent = i / 25.0 >= throttle.ready_at();
      if (is_sent) throttle.encode(frames[i], i / 25.0, bytes);
      if (i < first_measured) {
        bytes.clear();
        continue;
      }
      updates += is_sent ? 1 : 0;
      error += frame_error(throttle.encoder.screen(), frames[i]);
      dropping_error +=
          frame_error(frames[static_cast<int>(std::floor(i / every) * every)], frames[i]);
    }
    const double seconds = static_cast<double>(frames.size() - first_measured) / 25;
    const double share_of_cap = static_cast<double>(bytes.size()) / seconds / cap;

    Renderer renderer(*subject.scene, style);
    Frame frame(capped_size);
    double now = 10;
    const double capped_cpu = cpu_per_frame(50, [&](int) {
      renderer.render(motion_of(*subject.scene, 1).at(now += 0.04), frame);
      bytes.clear();
      throttle.encode(frame, now, bytes);
    });
    fmt::print("{:16}{:7.0f} kB/s{:9.1f}{:7.0f}%{:22.1f}{:16.2f}\n", subject.name, rate / 1e3,
               updates / seconds, 100 * share_of_cap, dropping_error / error,
               capped_cpu / cpu_per_frame(50, whole_frames(*subject.scene, style, capped_size)));
  }
}

}  // namespace bench
