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
  write_torus(scratch / "torus.obj");
  subjects.push_back(model_subject("knot", "models/knot.obj"));
  subjects.push_back(model_subject("1M triangles", scratch / "torus.obj"));
  return subjects;
}

// The time a frame from --stats: drawing and encoding, and for an export also writing.
double reported_milliseconds(const std::string& text) {
  return std::stod(text.substr(text.rfind(" bytes and ") + 11));
}

}  // namespace

void frames() {
  const testing::Scratch scratch;
  constexpr std::array zooms{0.25, 1.0, 2.5, 8.0, 30.0};
  fmt::print(
      "ms a frame through the library, in truecolor with wedges; * marks a scene's own "
      "glyphs\n{0:32}{1:^35}{2:^35}\n{0:>32}{3:7}{3:7}\n",
      "", "CPU at 200x50, by zoom", "wall at 400x100, by zoom", fmt::join(zooms, ""));
  for (const Subject& subject : all_subjects(scratch)) {
    for (int index = 0; index < std::ssize(glyph_sets); ++index) {
      const auto glyphs = static_cast<Glyphs>(index);
      fmt::print("{:23}{:8}{}", subject.name, glyph_set(glyphs).name,
                 glyphs == subject.scene->glyphs() ? '*' : ' ');
      for (const Size size : {sizes[1], sizes[2]}) {
        const auto per_frame = size == sizes[1] ? cpu_per_frame : wall_per_frame;
        for (const double zoom : zooms)
          fmt::print("{:7.2f}",
                     1e3 * per_frame(12, whole_frames(*subject.scene,
                                                      {.glyphs = glyphs, .has_wedges = true}, size,
                                                      zoom)));
      }
      fmt::print("\n");
    }
  }
}

void outlets() {
  const testing::Scratch scratch;
  const std::array formats{"txt", "ans", "cast", "gif", "png", "y4m", "mp4", "webm"};
  fmt::print("ms a frame over the first 25 frames, as --stats gives it\n{:31}{:>8}{:>8}{:>8}\n", "",
             "terminal", "pipe", fmt::join(formats, ""));
  for (const Subject& subject : all_subjects(scratch)) {
    for (const Size size : sizes) {
      const std::string command =
          fmt::format("exec {} --glyphs {} --size {} --color truecolor --stats", subject.command,
                      glyph_set(subject.scene->glyphs()).name, name_of(size));
      const std::string live = command + " --frames 25 --fps 250 --speed 10";
      testing::Pty pty(live, {.size = size});
      pty.wait_for_exit();
      fmt::print("{:23}{:8}{:8.2f}{:8.2f}", subject.name, name_of(size),
                 reported_milliseconds(pty.received), reported_milliseconds(best_run(live, 1).err));
      for (const std::string format : formats) {
        const auto outcome =
            best_run(fmt::format("{} -o {} --frames {}", command, scratch / ("out." + format),
                                 format == "png" ? 1 : 25),
                     1);
        fmt::print("{:8.2f}", reported_milliseconds(outcome.err));
      }
      fmt::print("\n");
    }
  }
  for (const char* command : {"donut", "saturn", "fdf-term maps/42.fdf", "fdf-term maps/island.fdf",
                              "mesh-term models/knot.obj"}) {
    const auto outcome = best_run(fmt::format("exec {} -o {}", command, scratch / "loop.gif"), 1);
    fmt::print("{}: the default GIF of 12 s takes {:.2f} s and {:.2f} MB\n", command,
               outcome.seconds,
               static_cast<double>(std::filesystem::file_size(scratch / "loop.gif")) / 1e6);
  }
}

}  // namespace bench
