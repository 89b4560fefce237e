// Every scene, glyph set and size, through every way out.
#include "bench/bench.hpp"
#include "support/pty.hpp"

namespace bench {
namespace {

std::vector<Subject> all_subjects(const testing::Scratch& scratch) {
  write_hills(scratch / "hills.fdf", 3001);
  std::vector<Subject> subjects{donut_subject(), saturn_subject()};
  for (const bool solid : {false, true}) {
    subjects.push_back(map_subject("flower", "maps/flower.fdf", solid));
    subjects.push_back(map_subject("3001x3001", scratch / "hills.fdf", solid));
    subjects.push_back(map_subject("3001x3001", scratch / "hills.fdf", solid, true));
  }
  return subjects;
}

// The time a frame from --stats: drawing and encoding, and for an export also writing.
double reported_milliseconds(const std::string& text) {
  return std::stod(text.substr(text.rfind(" bytes and ") + 11));
}

}  // namespace

void frames() {
  const testing::Scratch scratch;
  fmt::print(
      "CPU ms a frame through the library, in truecolor; 8.3 is half a core at 60 fps\n{:31}", "");
  for (const Size size : sizes) fmt::print("{:>8}{:>8}", name_of(size), "zoom 8");
  double worst = 0;
  for (const Subject& subject : all_subjects(scratch)) {
    for (int glyphs = 0; glyphs < std::ssize(glyph_sets); ++glyphs) {
      fmt::print("\n{:23}{:8}", subject.name, glyph_sets[glyphs].name);
      for (const Size size : sizes) {
        for (const double zoom : {1, 8}) {
          const double seconds = cpu_per_frame(
              20, whole_frames(*subject.scene, {static_cast<Glyphs>(glyphs)}, size, zoom));
          fmt::print("{:8.2f}", 1e3 * seconds);
          worst = std::max(worst, seconds);
        }
      }
    }
  }
  fmt::print("\nworst: {:.2f} ms\n", 1e3 * worst);
}

void outlets() {
  const testing::Scratch scratch;
  const std::array formats{"txt", "ans", "cast", "gif", "png"};
  fmt::print(
      "ms a frame over the first 12 frames of each program, as its --stats gives "
      "it\n{:39}{:>8}{:>8}{:>8}\n",
      "", "terminal", "pipe", fmt::join(formats, ""));
  for (const Subject& subject : all_subjects(scratch)) {
    for (const char* glyphs : {"ascii", "blocks", "braille"}) {
      for (const Size size : sizes) {
        const std::string command =
            fmt::format("exec {} --glyphs {} --size {} --color truecolor --stats", subject.command,
                        glyphs, name_of(size));
        const std::string live = command + " --frames 12 --fps 250 --speed 10";
        testing::Pty pty(live, {.size = size});
        pty.wait_for_exit();
        fmt::print("{:23}{:8}{:8}{:8.2f}{:8.2f}", subject.name, glyphs, name_of(size),
                   reported_milliseconds(pty.received),
                   reported_milliseconds(best_run(live, 1).err));
        for (const std::string format : formats) {
          const auto outcome =
              best_run(fmt::format("{} -o {} --frames {}", command, scratch / ("out." + format),
                                   format == "png" ? 1 : 12),
                       1);
          fmt::print("{:8.2f}", reported_milliseconds(outcome.err));
        }
        fmt::print("\n");
      }
    }
  }
  for (const char* command :
       {"donut", "saturn", "fdf-term maps/42.fdf", "fdf-term maps/island.fdf --style solid"}) {
    const auto outcome = best_run(fmt::format("exec {} -o {}", command, scratch / "loop.gif"), 1);
    fmt::print("{}: the default GIF of 12 s takes {:.2f} s and {:.2f} MB\n", command,
               outcome.seconds,
               static_cast<double>(std::filesystem::file_size(scratch / "loop.gif")) / 1e6);
  }
}

}  // namespace bench
