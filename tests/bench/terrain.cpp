// Large maps against gnuplot's splot, both as whole programs at 200x50.
#include <unistd.h>

#include "bench/bench.hpp"

namespace bench {
namespace {

struct Cost {
  double first, further, megabytes;
};

// `command(n)` draws n frames.
Cost cost_of(const std::function<std::string(int)>& command, int further_frames, int runs) {
  const testing::Outcome one = best_run(command(1), runs);
  const testing::Outcome many = best_run(command(1 + further_frames), 3);
  return {one.seconds, (many.seconds - one.seconds) / further_frames, many.megabytes};
}

Cost ours(const std::string& map) {
  return cost_of(
      [&](int frames) {
        return fmt::format("exec fdf-term {} --size 200x50 --format ans --frames {} >/dev/null",
                           map, frames);
      },
      600, 9);
}

Cost gnuplot(const std::string& map) {
  return cost_of(
      [&](int frames) {
        return fmt::format(
            "exec gnuplot -e \"set terminal dumb 200,50; splot '{}' matrix volatile with lines; "
            "do for [i=2:{}] {{ set view 60,30+i; refresh }}\" >/dev/null",
            map, frames);
      },
      5, 3);
}

void print(std::string_view name, const Cost& cost) {
  fmt::print("{:22} {:9.1f} ms {:9.2f} ms {:7.1f} MB\n", name, 1e3 * cost.first, 1e3 * cost.further,
             cost.megabytes);
}

void print_ratio(std::string_view name, const Cost& a, const Cost& b) {
  fmt::print("{:22} {:12.1f} {:12.2f} {:10.1f}\n", name, a.first / b.first, a.further / b.further,
             a.megabytes / b.megabytes);
}

}  // namespace

void terrain() {
  const testing::Scratch scratch;
  write_hills(scratch / "large.fdf", 2000);
  write_hills(scratch / "large.csv", 2000, ',');
  write_hills(scratch / "huge.fdf", 6325);
  sync();  // or writing them to disk takes a core during the timings
  const Cost peer = gnuplot(scratch / "large.fdf");
  const Cost large = ours(scratch / "large.fdf");
  const Cost huge = ours(scratch / "huge.fdf");
  fmt::print("{:22} {:>12} {:>12} {:>10}\n", "", "first frame", "further", "memory");
  print("gnuplot, 2000x2000", peer);
  print("ours, 2000x2000", large);
  print_ratio("gnuplot / ours", peer, large);
  const Cost wire = ours(scratch / "large.fdf --style wire");
  print("ours, in wire", wire);
  print_ratio("gnuplot / wire", peer, wire);
  print("ours, 6325x6325", huge);
  print_ratio("ten times / once", huge, large);
  print("ours, 2000x2000 CSV", ours(scratch / "large.csv"));
}

}  // namespace bench
