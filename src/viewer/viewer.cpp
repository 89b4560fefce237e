#include "viewer/viewer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "support/interrupt.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace cell3d {

Viewer::Viewer(const std::string& samples) : samples_(beside_program(samples)) {}

int Viewer::run(int argc, char** argv) {
  Program program = describe();
  program.footnote = "The examples' files are in " + printable(samples_);
  program.version = CELL3D_VERSION;
  program.is_viewer = true;
  program.open = [&] { return open_and_watch(program); };
  program.report = [&] { return info_only_ ? std::optional(report(program)) : std::nullopt; };
  program.notices = [this] { return notices_; };
  program.input_files = [this] { return files_read(); };
  program.series = [this] {
    const int first = step_.value_or(watches && !plays ? step_count() : 1) - 1;
    return Series{step_count(), std::min(first, step_count() - 1), plays};
  };
  program.prepare = [this](const Shot& shot, bool may_wait) { show(shot.step, may_wait); };
  program.is_live = [this] { return watches; };
  const int status = cell3d::run(program, argc, argv);
  loader_.close();  // now, since its jobs use the members of the derived class
  return status == 0 && has_failed_ ? 1 : status;
}

Option Viewer::files_option(std::string name, std::string help) {
  return {std::move(name), "FILE", std::move(help),
          [this](const std::string& text) { paths_.push_back(text); }};
}

Option Viewer::step_option(const std::string& help, std::string key_help) {
  return count_option("--step", help, step_, {1, 1e6})
      .with_keys(",.", std::move(key_help), [this](int by) {
        const int count = step_count();
        const bool follows = watches && !plays;
        const int now = std::min(step_.value_or(follows ? count : 1), count);
        step_ = (now - 1 + by + count) % count + 1;
        if (follows && (step_ == count || (now == count && by > 0))) step_.reset();
      });
}

Option Viewer::watch_option() {
  return flag_option("--watch", "Follow changes, and new steps and files", watches);
}

Option Viewer::info_option(std::string help) {
  return flag_option("--info", std::move(help), info_only_);
}

void Viewer::warn(const std::string& notice) {
  const std::lock_guard lock(mutex_);
  if (takes_notices_ && !std::ranges::contains(notices_, notice)) notices_.push_back(notice);
}

void Viewer::note_file(const std::string& path) {
  const std::lock_guard lock(mutex_);
  side_files_.insert(path);
}

std::vector<std::string> Viewer::files_read() {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> files = paths_;
  files.append_range(first_files_);
  files.append_range(side_files_);
  return files;
}

void Viewer::progress(double share) {
  loader_.check();
  if (const auto line = progress_line_.lock()) line->update(has_several_files_ ? -1 : share);
}

int Viewer::step_count() const {
  return shown_.files.size() > 1 ? static_cast<int>(shown_.files.size()) : shown_.bands;
}

const std::string& Viewer::path_of(int step) const {
  return shown_.files[std::min<std::size_t>(step, shown_.files.size() - 1)];
}

std::vector<std::string> Viewer::list_files() const {
  return files_of(paths_, [this](std::vector<std::string>& files) { choose_files(files); });
}

std::shared_ptr<ProgressLine> Viewer::start_reading(const Program& program) {
  if (paths_.empty()) {
    throw std::invalid_argument(
        fmt::format("usage: {} [OPTION]... {}; see --help, or try a sample from {}", program.name,
                    std::ranges::find_if(program.options, is_positional)->name, samples_));
  }
  first_files_ = list_files();
  has_several_files_ = first_files_.size() > 1;
  const auto line = std::make_shared<ProgressLine>(program.name + ": reading");
  progress_line_ = line;
  return line;
}

std::string Viewer::report(const Program& program) {
  const auto line = start_reading(program);
  if (!has_several_files_) return info(first_files_[0], step_.value_or(1) - 1);
  std::string text;
  for (const std::string& path : first_files_) {
    try {
      text +=
          fmt::format("{}file: {}\n{}", text.empty() ? "" : "\n", printable(path), info(path, 0));
    } catch (const std::runtime_error& error) {
      throw_if_interrupted();
      warn(error.what());
      has_failed_ = true;
    }
  }
  return text;
}

Scene* Viewer::open_and_watch(const Program& program) {
  auto line = start_reading(program);
  if (std::ranges::contains(first_files_, "-") && (watches || has_several_files_))
    throw std::invalid_argument("standard input can be read only once; name a file");
  const int step = step_ ? *step_ - 1 : watches && !plays ? newest : 0;
  std::string version = load_first(step);
  if (step_ > step_count())
    throw std::invalid_argument(fmt::format("--step must be at most {}", step_count()));
  takes_notices_ = false;  // the first step's stand for all
  Scene* const scene = open();
  line.reset();  // before another thread can report to it
  wanted_step_ = step;
  if (watches) watch(step, std::move(version));
  return scene;
}

// Returns the version that was read. A watched file that fails may have been caught in the middle
// of a write, so it is tried again for as long as it keeps changing, up to a limit.
std::string Viewer::load_first(int step) {
  constexpr int most_tries = 20;
  constexpr std::chrono::milliseconds pause(300);
  for (int tries = 1;; ++tries) {
    std::string version = watches ? version_at(step) : "";
    try {
      load(step)(true);
      return version;
    } catch (const std::runtime_error&) {
      throw_if_interrupted();
      if (!watches || tries == most_tries) throw;
      std::this_thread::sleep_for(pause);
      if (version_at(step) == version) throw;
    }
  }
}

// That of the step's file, and of the list that it is in.
std::string Viewer::version_at(int step) const try {
  const std::vector<std::string> files = list_files();
  return fmt::format("{} {}", files.size(),
                     version_of(files[std::min<std::size_t>(step, files.size() - 1)]));
} catch (const std::runtime_error& error) {
  return error.what();
}

Loader::Result Viewer::load(int step) {
  Place place{watches ? list_files() : std::vector<std::string>()};
  const std::vector<std::string>& files = watches ? place.files : first_files_;
  const int last_file = static_cast<int>(files.size()) - 1;
  const auto read_step = [&](int wanted) {
    const int file = std::min(wanted, last_file);
    Reading reading = read(files[file], last_file > 0 ? 0 : wanted);
    place.bands = reading.bands;
    place.step = last_file > 0 ? file : reading.band;
    return reading;
  };
  Reading reading;
  try {
    reading = read_step(step);
  } catch (const std::runtime_error&) {
    // The newest file of a run is often not whole yet.
    if (step != newest || last_file == 0) throw;
    reading = read_step(last_file - 1);
  }
  if (step == newest && reading.is_blank && place.step > 0 && last_file == 0)
    reading = read_step(place.step - 1);

  return [this, place, put_in_place = reading.put_in_place](bool is_settled) {
    if (!put_in_place(is_settled)) return false;
    if (watches || shown_.files.empty()) shown_.files = watches ? place.files : first_files_;
    shown_.bands = place.bands;
    shown_.step = place.step;
    return true;
  };
}

void Viewer::watch(int step, std::string version_read) {
  loader_.watch([this, step] { return version_at(step); }, [this, step] { return load(step); },
                std::move(version_read));
}

// Unless it may wait, a new step comes with a later frame.
void Viewer::show(int step, bool may_wait) {
  if (watches && !plays && !step_) step = newest;
  if (step != std::exchange(wanted_step_, step)) {
    if (watches) watch(step, version_at(step));
    if (may_wait) {
      load(step)(true);
    } else {
      loader_.load([this, step] { return load(step); });
    }
  }
  loader_.apply();
}

}  // namespace cell3d
