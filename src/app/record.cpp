#include <cmath>
#include <stdexcept>

#include "app/job.hpp"
#include "cell3d/terminal/clock.hpp"
#include "cell3d/terminal/progress.hpp"

namespace cell3d {
namespace {

constexpr double longest_loop = 100'000;  // frames

struct Timeline {
  long frames = 1;
  double step = 0;  // of the scene's time
  bool moves = false;
  bool loops = false;
};

Timeline plan(const Job& job, Format format) {
  const Settings& settings = job.settings;
  const bool animated = format != Format::txt && format != Format::png && !settings.still;
  const bool moves = animated || job.starts_moving();
  if (settings.still) return {.moves = moves};
  if (const auto length = settings.length()) {
    return {*length, moves ? settings.speed / settings.fps : 0, moves};
  }
  if (!animated || settings.speed == 0) return {.moves = moves};

  // A whole number of frames must span the loop, so the speed may be a little off what was asked.
  const double frames =
      std::max(1.0, std::round(loop_seconds * settings.fps / std::abs(settings.speed)));
  if (frames > longest_loop) {
    throw std::invalid_argument(
        "one loop at this --speed and --fps is over 100000 frames; give --frames or --duration");
  }
  return {std::lround(frames), std::copysign(loop_seconds / frames, settings.speed), true, true};
}

}  // namespace

void record(Job& job, const std::string& name, Format format) {
  const Settings& settings = job.settings;
  const Timeline timeline = plan(job, format);
  Renderer renderer(job.scene, job.style(), settings.palette);
  Frame frame(job.printed_size());

  OutputFile file(name);
  const bool on_terminal = file.is_terminal();
  if (on_terminal && (format == Format::gif || format == Format::png)) {
    throw std::invalid_argument("an image would garble the terminal; give --output a file");
  }
  const auto recorder = make_recorder({.format = format,
                                       .size = frame.size,
                                       .frames = timeline.frames,
                                       .fps = settings.fps,
                                       .prompt_row = job.prompt_row(),
                                       .background = renderer.style().background,
                                       .cell_aspect = renderer.style().cell_aspect,
                                       .font = settings.font,
                                       .font_size = settings.font_size},
                                      file);
  ProgressLine progress(job.program.name + ": recording");
  Shot shot{settings.time, settings.view(job.scene), timeline.moves, timeline.loops};
  for (long index = 0; index < timeline.frames; ++index) {
    const double started = seconds_now();
    shot.time = settings.time + static_cast<double>(index) * timeline.step;
    renderer.render(shot, frame);
    recorder->add(frame);
    job.stats = {index + 1, 0, file.bytes_written(), job.stats.seconds + seconds_now() - started};
    // Frames on their way to a terminal are progress enough.
    if (!on_terminal) {
      progress.update(static_cast<double>(index + 1) / static_cast<double>(timeline.frames));
    }
  }
  file.commit();
}

}  // namespace cell3d
