#pragma once

#include <csignal>
#include <initializer_list>
#include <utility>
#include <vector>

namespace cell3d {

/// Installs signal handlers, and puts the former ones back when it goes.
class SignalHandlers {
 public:
  SignalHandlers() = default;
  SignalHandlers(const SignalHandlers&) = delete;
  SignalHandlers& operator=(const SignalHandlers&) = delete;
  ~SignalHandlers() { restore(); }

  /// Signals that the parent chose to ignore stay ignored, as `nohup` expects.
  void install(std::initializer_list<int> signals, void (*handler)(int));
  /// Safe to call from a signal handler.
  void restore() const;

 private:
  std::vector<std::pair<int, struct sigaction>> former_;
};

/// For `note_signal`, only to wake the main loop.
inline constexpr int no_signal = 0;

/// A handler that only takes note, for the main loop to act on. It sets `interrupting_signal` for
/// all signals but SIGWINCH, SIGTSTP and SIGCONT.
void note_signal(int signal);

/// Becomes readable when a signal is noted, so that `poll` cannot miss one.
int signal_fd();

/// The signals noted since the last call.
std::vector<int> take_signals();

}  // namespace cell3d
