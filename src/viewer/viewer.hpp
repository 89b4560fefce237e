#pragma once

#include <memory>
#include <mutex>
#include <set>

#include "cell3d/app/program.hpp"
#include "terminal/progress.hpp"
#include "viewer/loader.hpp"

namespace cell3d {

/// A program that shows files. What all such programs share is here: the usage message, `--info`,
/// `--watch`, notices, progress, and the steps of a series, of which only one is kept in memory.
class Viewer {
 public:
  virtual ~Viewer() = default;

  /// All of `main`.
  int run(int argc, char** argv);

 protected:
  /// `samples` is the folder of the sample files, from the program's own.
  explicit Viewer(const std::string& samples);

  /// The program's own part: its name, options, keys, examples and status line.
  virtual Program describe() = 0;
  /// Reads the first step, and returns the scene that shows it.
  virtual Scene* open() = 0;
  virtual std::string info() = 0;
  /// Reads a step, on any thread, and returns what then puts it in place.
  virtual std::function<void()> read_step(int step) = 0;

  /// Options for `describe` to list. `name` ends in `...` if several files may be given.
  Option files_option(std::string name, std::string help);
  Option watch_option();
  Option info_option(std::string help);

  // For readers to call. The last two may be called on any thread.
  void warn(const std::string& notice) { notices_.push_back(notice); }
  /// Tells of a file that was read, so that the output does not replace it.
  void note_file(const std::string& path);
  /// Tells the share read so far, or -1. It throws once the result is no longer wanted.
  void progress(double share);

  [[nodiscard]] int step_count() const;
  [[nodiscard]] int shown_step() const { return shown_step_; }
  [[nodiscard]] const std::string& path_of(int step) const;
  /// Says that the picture is stale, and why; empty if it is not.
  [[nodiscard]] const std::string& alert() const { return loader_.alert(); }

  std::vector<std::string> paths;
  int bands = 1;       ///< If there are several, they are the steps, and not the files.
  int first_step = 1;  ///< From 1, as users count.
  bool watches = false;
  bool plays = false;

 private:
  /// Progress shows for as long as the result is kept.
  std::shared_ptr<ProgressLine> start_reading(const Program& program);
  Scene* open_and_watch(const Program& program);
  void show(int step, bool may_wait);
  Loader::Job job_for(int step);
  std::vector<std::string> files_read();

  std::string samples_;
  bool info_only_ = false;
  int shown_step_ = 0;
  int wanted_step_ = 0;
  std::vector<std::string> notices_;
  std::weak_ptr<ProgressLine> progress_line_;
  std::mutex files_mutex_;
  std::set<std::string> side_files_;
  Loader loader_;
};

/// Sorts names that differ only in a number by that number, and leaves any others as they are.
void sort_by_number(std::vector<std::string>& names);

}  // namespace cell3d
