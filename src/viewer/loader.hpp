#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace cell3d {

/// Loads on a thread of its own, so that keys never wait for a file.
class Loader {
 public:
  /// Puts what was read in place, and returns whether it did. It is told whether the files were at
  /// rest while they were read.
  using Result = std::function<bool(bool is_settled)>;
  /// A job does the slow part.
  using Job = std::function<Result()>;
  /// Gives a text that changes whenever the files do.
  using Version = std::function<std::string()>;

  Loader() = default;
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader() { close(); }

  /// Waits for a job that is running to give up, and runs no more.
  void close();

  /// Runs `job` next, in place of any that has not begun.
  void load(Job job);
  /// Runs `job` whenever the version has changed and then settled, or has gone on changing for a
  /// second. It looks ten times a second, since on NFS no event tells.
  void watch(Version version, Job job, std::string version_read);

  /// Puts the latest result in place. Call it between frames.
  void apply();
  /// Says that the picture is stale, and why; empty if the last job went well.
  [[nodiscard]] const std::string& alert() const { return alert_; }
  /// Jobs should call this now and then. It throws once their result is no longer wanted.
  void check() const;

 private:
  void start();
  void serve();
  void run(const Job& job, const std::function<bool()>& has_settled);

  std::mutex mutex_;
  std::condition_variable posted_;
  std::atomic<bool> closing_ = false;
  Job next_, on_change_;
  Version look_;
  std::string version_;  // of the file, when it was last read
  std::function<void()> result_;
  std::string alert_;
  std::thread thread_;
};

}  // namespace cell3d
