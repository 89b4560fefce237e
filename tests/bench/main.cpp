// Every figure in docs/performance.md. Give section names to run only those.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <random>

#include "bench/bench.hpp"
#include "cell3d/ansi/encoder.hpp"
#include "cell3d/heightmap/read.hpp"
#include "cell3d/scenes/donut.hpp"
#include "cell3d/scenes/saturn.hpp"
#include "cell3d/scenes/terrain.hpp"
#include "models/stand.hpp"

namespace bench {
namespace {

double per_frame(clockid_t clock, int frames, const std::function<void(int)>& step) {
  const auto now = [clock] {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  };
  double best = infinity;
  for (int pass = 0; pass < 3; ++pass) {
    const double started = now();
    for (int frame = 0; frame < frames; ++frame) step(frame);
    best = std::min(best, now() - started);
  }
  return best / frames;
}

}  // namespace

double cpu_per_frame(int frames, const std::function<void(int)>& step) {
  return per_frame(CLOCK_PROCESS_CPUTIME_ID, frames, step);
}
double wall_per_frame(int frames, const std::function<void(int)>& step) {
  return per_frame(CLOCK_MONOTONIC, frames, step);
}

Timeline motion_of(const Scene& scene, double zoom) {
  View view = scene.home();
  view.zoom = zoom;
  return {.view = view,
          .spins = dynamic_cast<const Terrain*>(&scene) || dynamic_cast<const Stand*>(&scene)};
}

std::function<void(int)> whole_frames(Scene& scene, const Style& style, Size size, double zoom) {
  return [motion = motion_of(scene, zoom), renderer = Renderer(scene, style),
          encoder = std::make_shared<Encoder>(live_dialect), frame = Frame(size),
          bytes = std::string()](int index) mutable {
    renderer.render(motion.at(index / 25.0), frame);
    bytes.clear();
    encoder->encode(frame, bytes);
  };
}

testing::Outcome best_run(const std::string& command, int runs) {
  testing::Outcome best{.seconds = infinity};
  for (int i = 0; i < runs; ++i) {
    const testing::Outcome outcome = testing::run(command);
    if (outcome.status != 0) throw std::runtime_error(command + ": " + outcome.err);
    if (outcome.seconds < best.seconds) best = outcome;
  }
  return best;
}

void write_hills(const std::string& path, int side, char separator) {
  std::ofstream file(path);
  std::minstd_rand random(side);
  for (int row = 0; row < side; ++row) {
    std::string line;
    for (int column = 0; column < side; ++column) {
      const double x = 9.0 * column / side;
      const double y = 9.0 * row / side;
      const double height = 900 + 500 * std::sin(x + std::cos(y)) * std::cos(0.8 * y) +
                            120 * std::sin(4 * x) * std::sin(5 * y + x);
      fmt::format_to(std::back_inserter(line), "{}{}", std::lround(height) + random() % 20,
                     separator);
    }
    line.back() = '\n';
    file << line;
  }
}

Subject donut_subject() { return {"donut", "donut", std::make_shared<Donut>(Donut::Shape{})}; }
Subject saturn_subject() { return {"saturn", "saturn", std::make_shared<Saturn>()}; }

Subject map_subject(const std::string& name, const std::string& path, bool solid, bool globe) {
  auto terrain =
      std::make_shared<Terrain>(read_heightmap(std::filesystem::path(CELL3D_SOURCE) / path));
  terrain->settings.surface = solid ? Terrain::Surface::solid : Terrain::Surface::wire;
  if (globe) terrain->settings.projection = Terrain::Projection::globe;
  const char* style = solid ? "solid" : "wire";
  return {fmt::format("{} {}{}", name, style, globe ? " globe" : ""),
          fmt::format("fdf-term '{}' --spin --style {}{}", path, style,
                      globe ? " --projection globe" : ""),
          terrain};
}

}  // namespace bench

int main(int argc, char** argv) try {
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  const std::vector<std::string> wanted(argv + 1, argv + argc);
  // `terrain` and `start` come first: a child's peak memory counts its parent's at the fork.
  const std::vector<std::pair<std::string, void (*)()>> sections{
      {"start", bench::start},   {"terrain", bench::terrain}, {"donut", bench::donut},
      {"saturn", bench::saturn}, {"bytes", bench::bytes},     {"fitted", bench::fitted},
      {"mesh", bench::mesh},     {"lag", bench::lag},         {"capped", bench::capped},
      {"frames", bench::frames}, {"outlets", bench::outlets}};
  for (const auto& [name, section] : sections) {
    if (!wanted.empty() && std::ranges::count(wanted, name) == 0) continue;
    fmt::print("\n== {}\n", name);
    section();
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench: %s\n", error.what());
  return 1;
}
