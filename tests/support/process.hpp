#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>

namespace testing {

/// A new folder that is removed again.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(path_); }

  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }
  /// Writes a file, and returns its path.
  std::string write(const std::string& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::string& path);

struct Outcome {
  int status = 0;  ///< The exit status, or minus the fatal signal.
  std::string out = {};
  std::string err = {};
  double seconds = 0;
  double cpu_seconds = 0;
  double megabytes = 0;  ///< The peak resident size.
};

/// In a forked child: becomes `sh -c command`, in the project's folder, with our programs on the
/// PATH, in UTF-8 and with no trace of the caller's terminal.
[[noreturn]] void become_shell(const std::string& command);

/// Waits for a child, or with `blocks` false only looks. Returns whether it has ended.
bool reap(pid_t child, Outcome& outcome, bool blocks = true);

/// Runs a command with no controlling terminal. Its output is a pipe.
Outcome run(const std::string& command);

}  // namespace testing
