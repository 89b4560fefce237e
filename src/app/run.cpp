// From the command line to the way out that suits it, and from errors to exit statuses.
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>
#include <system_error>

#include "app/command_line.hpp"
#include "app/presenter.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"
#include "terminal/signals.hpp"

namespace cell3d {
namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

void report(const Program& program, std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", program.name, printable(message)).c_str(), stderr);
}

void report_notices(const Program& program) {
  if (!program.notices) return;
  for (const std::string& notice : program.notices()) report(program, notice);
}

// The environment has no say, so that one command always gives the same bytes.
void export_file(Presenter& presenter, Format format) {
  Settings& settings = presenter.settings;
  presenter.capabilities = {
      .depth = format == Format::txt ? ColorDepth::none : ColorDepth::truecolor,
      .repertoire = Repertoire::unicode,
      .background = has_pixels(format) ? Background::dark : Background::some_dark,
      .has_wedges = has_pixels(format)};
  const Size usual = settings.image_size
                         ? cells_for(*settings.image_size, presenter.style().cell_aspect)
                         : Size{80, 24};
  settings.size = settings.size.value_or(usual);
  report_notices(presenter.program);
  try {
    record(presenter, settings.output, format);
  } catch (const Interrupted&) {
    throw std::runtime_error(settings.output + ": interrupted, so not written");
  }
}

Destination find_destination() {
  if (isatty(STDOUT_FILENO) != 0) return Destination::terminal;
  struct stat output{};
  const bool is_pipe =
      fstat(STDOUT_FILENO, &output) == 0 && (S_ISFIFO(output.st_mode) || S_ISSOCK(output.st_mode));
  return is_pipe ? Destination::pipe : Destination::file;
}

void show(Presenter& presenter) {
  Settings& settings = presenter.settings;
  const Destination destination = find_destination();
  presenter.capabilities = detect_capabilities(destination);
  presenter.window = window_of(STDOUT_FILENO).value_or(ambient_window());

  const bool changes =
      presenter.timeline().moves() || (presenter.program.is_live && presenter.program.is_live());
  const bool is_plain = environment("TERM") == "dumb" || destination == Destination::file;
  settings.still |= destination == Destination::terminal
                        ? is_plain
                        : !settings.length() && (is_plain || !changes);
  if (!settings.still && destination == Destination::terminal) {
    interact(presenter);
    return report_notices(presenter.program);  // now, since some terminals have but one screen
  }
  report_notices(presenter.program);
  if (!settings.still && destination == Destination::pipe) return stream(presenter);
  record(presenter, "-", Format::ans);
}

// Ctrl-C can cut our bytes short anywhere, and makes the tty drop those that it still holds.
void reset_colors() {
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    pollfd terminal{fd, POLLOUT, 0};
    if (isatty(fd) == 0 || environment("TERM") == "dumb" || poll(&terminal, 1, 250) <= 0) continue;
    if (write(fd, "\x1b[m", 3) > 0) return;
  }
}

std::string summary(const Stats& stats) {
  const auto frames = static_cast<double>(std::max(stats.drawn, 1L));
  return fmt::format("{} frames drawn, {} dropped; {:.0f} bytes and {:.3f} ms a frame", stats.drawn,
                     stats.dropped, static_cast<double>(stats.bytes) / frames,
                     1e3 * stats.seconds / frames);
}

void write_report(const Program& program, const Settings& settings, const std::string& text) {
  if (named_format(settings).value_or(Format::txt) != Format::txt) {
    throw std::invalid_argument(settings.output +
                                ": these options print text and draw nothing, so name a text file");
  }
  const std::string name = settings.output.empty() ? "-" : settings.output;
  refuse_to_replace_input(program, settings, name);
  report_notices(program);
  OutputFile file(name);
  file.write(text);
  file.commit();
}

void start(const Program& program, Settings& settings, std::optional<Presenter>& presenter) try {
  if (settings.format && settings.output.empty()) settings.output = "-";
  refuse_to_replace_input(program, settings, settings.output.empty() ? "-" : settings.output);
  if (const auto text = program.report ? program.report() : std::nullopt) {
    return write_report(program, settings, *text);
  }
  if (settings.image_size && !has_pixels(named_format(settings).value_or(Format::txt))) {
    throw std::invalid_argument("--image-size is for a picture or video; give --output one");
  }
  if (settings.output.empty()) return show(presenter.emplace(program, settings));
  const Format format = output_format(settings);
  if (settings.bandwidth < infinity && format != Format::ans && format != Format::cast) {
    throw std::invalid_argument(
        "--bandwidth is for live output, cast and ans; for a smaller file, lower --fps");
  }
  export_file(presenter.emplace(program, settings), format);
} catch (...) {
  if (presenter && interrupting_signal != 0) reset_colors();
  throw;
}

int run_and_report(const Program& program, int argc, char** argv) {
  Settings settings;
  std::optional<Presenter> presenter;
  int status = 0;
  try {
    const auto text = parse_command_line(program, settings, argc, argv);
    text ? OutputFile("-").write(*text) : start(program, settings, presenter);
  } catch (const Interrupted&) {
    status = bad_input;
  } catch (const std::invalid_argument& error) {
    report(program, error.what());
    return bad_usage;
  } catch (const std::bad_alloc&) {
    report(program, "out of memory");
    status = bad_input;
  } catch (const std::exception& error) {
    const auto* failure = dynamic_cast<const std::system_error*>(&error);
    const bool reader_left = failure != nullptr && (failure->code() == std::errc::broken_pipe ||
                                                    failure->code() == std::errc::connection_reset);
    if (!reader_left) report(program, error.what());
    status = reader_left ? 0 : bad_input;
  }
  if (presenter && settings.stats) report(program, summary(presenter->stats));
  return status;
}

}  // namespace

void request_frame() { note_signal(no_signal); }

int run(const Program& program, int argc, char** argv) {
  SignalHandlers handlers;
  handlers.install({SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM,
                    SIGPROF, SIGIO},
                   note_signal);
  handlers.install({SIGPIPE, SIGXFSZ}, SIG_IGN);  // the write fails instead, which is handled
  const int status = run_and_report(program, argc, argv);
  handlers.restore();
  if (interrupting_signal != 0) std::raise(interrupting_signal);
  return status;
}

}  // namespace cell3d
