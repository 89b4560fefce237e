#pragma once

#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string>
#include <vector>

#include "support/interrupt.hpp"

namespace cell3d {

/// A process of ours, which is killed if it outlives this.
struct Child {
  pid_t id = 0;

  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id <= 0) return;
    kill(id, SIGKILL);
    while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) continue;
  }

  /// Runs a program on the PATH, with these as its standard input, output and error. Returns 0, or
  /// the number of the error.
  int start(std::vector<std::string> words, const std::array<int, 3>& standard_files);

  /// Waits for its end, and tells whether that was a success.
  bool succeeds() {
    int status = -1;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) throw_if_interrupted();
    id = 0;
    return status == 0;
  }
};

}  // namespace cell3d
