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
  /// A job does the slow part, and returns what then puts the result in place.
  using Job = std::function<std::function<void()>()>;

  Loader() = default;
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader() { close(); }

  /// Waits for a job that is running to give up, and runs no more.
  void close();

  /// Runs `job` next, in place of any that has not begun.
  void load(Job job);
  /// Runs `job` whenever the file has changed and then settled. It looks ten times a second, since
  /// on NFS no event tells.
  void watch(const std::string& path, Job job, std::string version_read);
  /// Take it before the file is read, so that no change is missed.
  static std::string version_of(const std::string& path);

  /// Puts the latest result in place. Call it between frames.
  void apply();
  /// Says that the picture is stale, and why; empty if the last job went well.
  [[nodiscard]] const std::string& alert() const { return alert_; }
  /// Jobs should call this now and then. It throws once their result is no longer wanted.
  void check() const;

 private:
  void start();
  void serve();
  void run(const Job& job, const std::function<bool()>& is_current);

  std::mutex mutex_;
  std::condition_variable posted_;
  std::atomic<bool> closing_ = false;
  Job next_, on_change_;
  std::string path_;
  std::string version_;  // of the file, when it was last read
  std::function<void()> result_;
  std::string alert_;
  std::thread thread_;
};

}  // namespace cell3d
