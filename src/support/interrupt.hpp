// Lets long work end promptly, and by unwinding, when a signal asks the program to stop.
#pragma once

#include <exception>

namespace cell3d {

class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// Safe to call from a signal handler.
void interrupt(int signal);

/// The signal that was given to `interrupt()`, or 0.
int interrupting_signal();

inline void throw_if_interrupted() {
  if (interrupting_signal() != 0) throw Interrupted();
}

}  // namespace cell3d
