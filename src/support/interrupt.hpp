// Lets long work end promptly, and by unwinding, when a signal asks the program to stop.
#pragma once

#include <atomic>
#include <stdexcept>

namespace cell3d {

struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

/// The signal that asked, or 0. A signal handler may set it.
inline std::atomic<int> interrupting_signal = 0;

inline void throw_if_interrupted() {
  if (interrupting_signal != 0) throw Interrupted();
}

}  // namespace cell3d
