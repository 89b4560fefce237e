#include <sys/stat.h>
#include <unistd.h>

#include <cmath>
#include <stdexcept>

#include "app/presenter.hpp"
#include "terminal/clock.hpp"
#include "terminal/progress.hpp"

namespace cell3d {
namespace {

constexpr double longest_loop = 100'000;  // frames

// Sets the presenter going, and returns how many frames to take.
long plan(Presenter& presenter, Format format) {
  Settings& settings = presenter.settings;
  if (settings.still) return 1;
  const bool is_animated = format != Format::txt && format != Format::png;
  if (is_animated && presenter.program.is_viewer && settings.to.empty()) presenter.restart(false);
  if (const auto length = settings.length()) return *length;
  if (!is_animated || (settings.speed == 0 && settings.to.empty())) return 1;
  const double speed = settings.speed == 0 ? 1 : std::abs(settings.speed);

  // A whole number of frames must span the loop, so the speed may be a little off what was asked.
  const double frames = std::max(1.0, std::round(loop_seconds * settings.fps / speed));
  if (frames > longest_loop) {
    throw std::invalid_argument(
        "one loop at this --speed and --fps is over 100000 frames; give --frames or --duration");
  }
  presenter.loop_in(std::lround(frames));
  return std::lround(frames);
}

// What tells one regular file from another, whatever its names. `-` stands for `standard_fd`.
std::optional<std::pair<dev_t, ino_t>> identity_of(const std::string& name, int standard_fd) {
  struct stat status{};
  const int result = name == "-" ? fstat(standard_fd, &status) : stat(name.c_str(), &status);
  if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

}  // namespace

void refuse_to_replace_input(const Program& program, const Settings& settings,
                             const std::string& output) {
  const auto target = identity_of(output, STDOUT_FILENO);
  if (!target) return;
  std::vector<std::string> inputs{settings.font};
  if (program.input_files) inputs.append_range(program.input_files());
  for (const std::string& input : inputs) {
    if (identity_of(input, STDIN_FILENO) == target)
      throw std::runtime_error(output + ": this is an input file; name another for the output");
  }
}

void record(Presenter& presenter, const std::string& name, Format format) {
  const Settings& settings = presenter.settings;
  if (settings.still && format == Format::ans)
    format = Format::txt;  // plain lines, as for a banner
  presenter.is_recording = true;
  const long frames = plan(presenter, format);
  presenter.is_only_frame = frames == 1;
  presenter.resize(presenter.printed_size());

  refuse_to_replace_input(presenter.program, settings, name);
  OutputFile file(name);
  const bool on_terminal = file.is_terminal();
  if (on_terminal && has_pixels(format)) {
    throw std::invalid_argument("an image would garble the terminal; give --output a file");
  }
  const auto recorder = make_recorder({.format = format,
                                       .size = presenter.printed_size(),
                                       .frames = frames,
                                       .fps = settings.fps,
                                       .prompt_row = presenter.prompt_row(),
                                       .bandwidth = settings.bandwidth,
                                       .background = presenter.style().background,
                                       .cell_aspect = presenter.style().cell_aspect,
                                       .font = settings.font,
                                       .font_size = settings.font_size,
                                       .image_size = settings.image_size},
                                      file);
  ProgressLine progress(presenter.program.name + ": recording");
  for (long index = 0; index < frames; ++index) {
    const double started = seconds_now();
    recorder->add(presenter.frame_at(static_cast<double>(index) / settings.fps));
    presenter.stats = {index + 1, 0, file.bytes_written(),
                       presenter.stats.seconds + seconds_now() - started};
    // Frames on their way to a terminal are progress enough.
    if (!on_terminal) progress.update(static_cast<double>(index + 1) / static_cast<double>(frames));
  }
  // Later steps of a series may have read further files.
  refuse_to_replace_input(presenter.program, settings, name);
  file.commit();
}

}  // namespace cell3d
