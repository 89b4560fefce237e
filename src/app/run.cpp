// From the command line to the way out that suits it, and from errors to exit statuses.
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>
#include <system_error>

#include "app/command_line.hpp"
#include "app/job.hpp"
#include "cell3d/support/interrupt.hpp"
#include "cell3d/support/text.hpp"
#include "cell3d/terminal/signals.hpp"

namespace cell3d {
namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

// `-` stands for `standard_fd`.
std::optional<struct stat> file_status(const std::string& name, int standard_fd) {
  struct stat status {};
  const int result = name == "-" ? fstat(standard_fd, &status) : stat(name.c_str(), &status);
  return result == 0 ? std::optional(status) : std::nullopt;
}

void refuse_to_replace_input(const Program& program, const std::string& output) {
  if (!program.input_file) return;
  const auto from = file_status(program.input_file(), STDIN_FILENO);
  const auto to = file_status(output, STDOUT_FILENO);
  if (from && to && S_ISREG(to->st_mode) && from->st_dev == to->st_dev &&
      from->st_ino == to->st_ino) {
    throw std::runtime_error(output + ": this is the input file; name another for the output");
  }
}

// The environment has no say, so that one command always gives the same bytes.
void export_file(Job& job, Format format) {
  job.capabilities = {.depth = format == Format::txt ? ColorDepth::none : ColorDepth::truecolor,
                      .blocks = true,
                      .braille = true};
  job.settings.size = job.settings.size.value_or(Size{80, 24});
  try {
    record(job, job.settings.output, format);
  } catch (const Interrupted&) {
    throw std::runtime_error(job.settings.output + ": interrupted, so not written");
  }
}

void show(Job& job) {
  const Settings& settings = job.settings;
  const auto output = file_status("-", STDOUT_FILENO);
  const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  const bool is_pipe = output && (S_ISFIFO(output->st_mode) || S_ISSOCK(output->st_mode));
  const bool is_plain = environment("TERM") == "dumb" || (!is_terminal && !is_pipe);

  job.capabilities = detect_capabilities(is_terminal ? Destination::terminal
                                         : is_pipe   ? Destination::pipe
                                                     : Destination::file);
  job.window = window_of(STDOUT_FILENO).value_or(ambient_window());

  const bool has_length = settings.length().has_value();
  if (settings.still || (is_plain && (is_terminal || !has_length))) {
    job.settings.still = true;
    record(job, "-", Format::txt);
  } else if (is_terminal) {
    interact(job);
  } else if (!has_length && (!job.starts_moving() || settings.speed == 0)) {
    record(job, "-", Format::txt);
  } else if (is_pipe) {
    stream(job);
  } else {
    record(job, "-", Format::ans);
  }
}

void report(const Program& program, std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", program.name, printable(message)).c_str(), stderr);
}

std::string summary(const Stats& stats) {
  const auto frames = static_cast<double>(std::max(stats.drawn, 1L));
  return fmt::format("{} frames drawn, {} dropped; {:.0f} bytes and {:.3f} ms a frame", stats.drawn,
                     stats.dropped, static_cast<double>(stats.bytes) / frames,
                     1e3 * stats.seconds / frames);
}

void start(const Program& program, int argc, char** argv, std::optional<Job>& job) {
  Settings settings;
  if (const auto text = parse_command_line(program, settings, argc, argv)) {
    return OutputFile("-").write(*text);
  }
  if (settings.format && settings.output.empty()) settings.output = "-";
  refuse_to_replace_input(program, settings.output.empty() ? "-" : settings.output);
  const bool exports = !settings.output.empty();
  if (const auto text = program.report ? program.report() : std::nullopt) {
    OutputFile file(exports ? settings.output : "-");
    file.write(*text);
    return file.commit();
  }
  if (exports && settings.bandwidth < infinity) {
    throw std::invalid_argument("--bandwidth is for live output; for a smaller file, lower --fps");
  }
  const Format format = exports ? output_format(settings) : Format::txt;
  job.emplace(Job{program, *program.open(), settings});
  exports ? export_file(*job, format) : show(*job);
}

int run_and_report(const Program& program, int argc, char** argv) {
  std::optional<Job> job;
  int status = 0;
  try {
    start(program, argc, argv, job);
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
  if (job && job->settings.stats) report(program, summary(job->stats));
  return status;
}

}  // namespace

int run(const Program& program, int argc, char** argv) {
  SignalHandlers handlers;
  handlers.install({SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM,
                    SIGPROF, SIGIO},
                   note_signal);
  handlers.install({SIGPIPE, SIGXFSZ}, SIG_IGN);  // the write fails instead, which is handled
  const int status = run_and_report(program, argc, argv);
  handlers.restore();
  if (interrupting_signal() != 0) std::raise(interrupting_signal());
  return status;
}

}  // namespace cell3d
