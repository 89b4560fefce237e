#pragma once

#include <memory>
#include <mutex>
#include <set>

#include "cell3d/app/program.hpp"
#include "terminal/progress.hpp"
#include "viewer/files.hpp"
#include "viewer/loader.hpp"

namespace cell3d {

/// A program that shows files. What all such programs share is here: the usage message, `--info`,
/// `--watch`, notices, progress, and the steps of a series, of which only one is kept in memory.
/// The steps are the files or, if there is just one, its bands.
class Viewer {
 public:
  virtual ~Viewer() = default;

  /// All of `main`.
  int run(int argc, char** argv);

 protected:
  struct Reading {
    Loader::Result put_in_place;
    int band = 0;
    int bands = 1;
    bool is_blank = false;  ///< As a step is that has been made but not yet filled.
  };

  /// `samples` is the folder of the sample files, from the program's own.
  explicit Viewer(const std::string& samples);

  /// The program's own part: its name, options, keys, examples and status line.
  virtual Program describe() = 0;
  /// Leaves, of a folder's files, those to show.
  virtual void choose_files(std::vector<std::string>& paths) const = 0;
  /// Reads a band of a file, or its last if it has fewer. It may be called on any thread, but on
  /// one at a time.
  virtual Reading read(const std::string& path, int band) = 0;
  /// Called once the first step is in place.
  virtual Scene* open() = 0;
  virtual std::string info(const std::string& path, int band) = 0;

  /// Options for `describe` to list.
  Option files_option(std::string name, std::string help);
  Option step_option(const std::string& help, std::string key_help);
  Option watch_option();
  Option info_option(std::string help);

  // For readers to call, on any thread.
  /// Only what is told before the first frame is shown.
  void warn(const std::string& notice);
  /// Tells of a file that was read, so that the output does not replace it.
  void note_file(const std::string& path);
  /// Tells the share read so far, or -1. It throws once the result is no longer wanted.
  void progress(double share);

  [[nodiscard]] int step_count() const;
  [[nodiscard]] int shown_step() const { return shown_.step; }
  [[nodiscard]] const std::string& path_of(int step) const;
  [[nodiscard]] int band_of(int step) const { return shown_.files.size() > 1 ? 0 : step; }
  [[nodiscard]] bool has_several_files() const { return has_several_files_; }
  [[nodiscard]] bool is_step_given() const { return step_.has_value(); }
  /// Says that the picture is stale, and why; empty if it is not.
  [[nodiscard]] const std::string& alert() const { return loader_.alert(); }

  bool watches = false;
  bool plays = false;

 private:
  struct Place {
    std::vector<std::string> files;
    int bands = 1;
    int step = 0;
  };
  static constexpr int newest = 1 << 30;  // as a step

  /// Progress shows for as long as the result is kept.
  std::shared_ptr<ProgressLine> start_reading(const Program& program);
  std::string report(const Program& program);
  Scene* open_and_watch(const Program& program);
  [[nodiscard]] std::vector<std::string> list_files() const;
  [[nodiscard]] std::string version_at(int step) const;
  std::string load_first(int step);
  Loader::Result load(int step);
  void watch(int step, std::string version_read);
  void show(int step, bool may_wait);
  std::vector<std::string> files_read();

  std::string samples_;
  std::vector<std::string> paths_;  // as they were given
  std::vector<std::string> first_files_;
  bool has_several_files_ = false;
  bool info_only_ = false;
  bool has_failed_ = false;
  std::optional<int>
      step_;  // from 1, as users count; with none, the first or, if watching, the newest
  Place shown_;
  int wanted_step_ = 0;

  std::weak_ptr<ProgressLine> progress_line_;
  std::mutex mutex_;  // for the three below
  bool takes_notices_ = true;
  std::vector<std::string> notices_;
  std::set<std::string> side_files_;
  Loader loader_;
};

}  // namespace cell3d
