#include "viewer/viewer.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "support/paths.hpp"
#include "support/text.hpp"

namespace cell3d {

void sort_by_number(std::vector<std::string>& names) {
  std::size_t start = names.front().size();
  for (const std::string& name : names) {
    start =
        std::min<std::size_t>(start, std::ranges::mismatch(name, names.front()).in1 - name.begin());
  }
  // Back to the start of the number, which may have a point in it.
  const auto is_digit = [&](std::size_t at) { return std::isdigit(names.front()[at] & 0x7f) != 0; };
  while (start > 0 && is_digit(start - 1)) --start;
  if (start > 1 && names.front()[start - 1] == '.' && is_digit(start - 2)) {
    for (--start; start > 0 && is_digit(start - 1);) --start;
  }
  std::vector<std::pair<double, std::string>> numbered;
  std::string ending;
  for (const std::string& name : names) {
    double number = 0;
    const auto [end, error] =
        fast_float::from_chars(&name[start], name.data() + name.size(), number);
    const std::string rest = error == std::errc() ? end - (end[-1] == '.' ? 1 : 0) : "";
    if (error != std::errc() || (!numbered.empty() && rest != ending)) return;
    ending = rest;
    numbered.emplace_back(number, name);
  }
  std::ranges::sort(numbered);
  std::ranges::transform(numbered, names.begin(), &std::pair<double, std::string>::second);
}

Viewer::Viewer(const std::string& samples) : samples_(beside_program(samples)) {}

int Viewer::run(int argc, char** argv) {
  Program program = describe();
  program.footnote = "The examples' files are in " + printable(samples_);
  program.version = CELL3D_VERSION;
  program.is_viewer = true;
  program.open = [&] { return open_and_watch(program); };
  program.report = [&]() -> std::optional<std::string> {
    if (!info_only_) return std::nullopt;
    const auto line = start_reading(program);
    return info();
  };
  program.notices = [this] { return notices_; };
  program.input_files = [this] { return files_read(); };
  program.series = [this] { return Series{step_count(), first_step - 1, plays}; };
  program.prepare = [this](const Shot& shot, bool may_wait) { show(shot.step, may_wait); };
  program.is_live = [this] { return watches; };
  const int status = cell3d::run(program, argc, argv);
  loader_.close();  // now, since its jobs use the members of the derived class
  return status;
}

Option Viewer::files_option(std::string name, std::string help) {
  return {std::move(name), "FILE", std::move(help),
          [this](const std::string& text) { paths.push_back(text); }};
}

Option Viewer::watch_option() {
  return flag_option("--watch", "Show the file again whenever it changes", watches);
}

Option Viewer::info_option(std::string help) {
  return flag_option("--info", std::move(help), info_only_);
}

void Viewer::note_file(const std::string& path) {
  const std::lock_guard lock(files_mutex_);
  side_files_.insert(path);
}

std::vector<std::string> Viewer::files_read() {
  const std::lock_guard lock(files_mutex_);
  std::vector<std::string> files = paths;
  files.append_range(side_files_);
  return files;
}

void Viewer::progress(double share) {
  loader_.check();
  if (const auto line = progress_line_.lock()) line->update(step_count() > 1 ? -1 : share);
}

int Viewer::step_count() const { return bands > 1 ? bands : static_cast<int>(paths.size()); }

const std::string& Viewer::path_of(int step) const {
  return paths[std::min<std::size_t>(step, paths.size() - 1)];
}

std::shared_ptr<ProgressLine> Viewer::start_reading(const Program& program) {
  if (paths.empty()) {
    throw std::invalid_argument(
        fmt::format("usage: {} [OPTION]... {}; see --help, or try a sample from {}", program.name,
                    std::ranges::find_if(program.options, is_positional)->name, samples_));
  }
  sort_by_number(paths);
  const auto line = std::make_shared<ProgressLine>(program.name + ": reading");
  progress_line_ = line;
  return line;
}

Scene* Viewer::open_and_watch(const Program& program) {
  auto line = start_reading(program);
  if (std::ranges::contains(paths, "-") && (watches || paths.size() > 1))
    throw std::invalid_argument("standard input can be read only once; name a file");
  shown_step_ = wanted_step_ = first_step - 1;
  const std::string& path = path_of(shown_step_);
  const std::string version = watches ? Loader::version_of(path) : "";
  Scene* const scene = open();
  line.reset();  // before another thread can report to it
  if (watches) loader_.watch(path, job_for(shown_step_), version);
  return scene;
}

Loader::Job Viewer::job_for(int step) {
  return [this, step] {
    return [this, step, put_in_place = read_step(step)] {
      put_in_place();
      shown_step_ = step;
    };
  };
}

// Unless it may wait, a new step comes with a later frame.
void Viewer::show(int step, bool may_wait) {
  if (step != std::exchange(wanted_step_, step)) {
    const Loader::Job job = job_for(step);
    if (watches) loader_.watch(path_of(step), job, Loader::version_of(path_of(step)));
    if (may_wait) {
      const auto put_in_place = job();
      put_in_place();
    } else {
      loader_.load(job);
    }
  }
  loader_.apply();
}

}  // namespace cell3d
