#pragma once

#include <termios.h>

#include <string>
#include <string_view>
#include <vector>

#include "cell3d/terminal/capabilities.hpp"
#include "cell3d/terminal/signals.hpp"

namespace cell3d {

/// Takes over the terminal on standard output, and gives it back as it was: when destroyed, for
/// the time of a suspension, and on a crash. There can be one at a time.
class Session {
 public:
  Session(const Capabilities& capabilities, bool mouse);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// For `poll`. Keys come from here too, so standard input is free to hold data.
  [[nodiscard]] int fd() const { return fd_; }
  /// True once the terminal has hung up.
  [[nodiscard]] bool gone() const { return gone_; }

  /// The bytes that have arrived. Call it when `poll` says there are some.
  std::string receive();

  /// Queues bytes for `flush()`. With `ask`, a request for an Acknowledgement follows them.
  /// Returns how many that makes.
  std::size_t queue(std::string_view bytes, bool ask);
  /// Writes as much as the terminal takes without blocking.
  void flush();
  [[nodiscard]] bool flushed() const { return unsent_.empty(); }

  /// Gives the terminal back and stops the process. Returns when the shell continues it.
  void suspend();
  /// Takes the terminal, again if need be. The screen must then be painted afresh.
  void enter();

 private:
  static void on_crash(int signal);
  void drop_unsent();
  void leave() noexcept;
  bool write_within(std::string_view bytes, double seconds) noexcept;
  long read_some(char* bytes, std::size_t size) noexcept;

  int fd_ = -1;
  std::string enter_bytes_;
  std::string leave_bytes_;
  std::string unsent_;
  termios saved_{};
  bool entered_ = false;
  bool gone_ = false;

  // Answers still to come would land at the shell's prompt, so they are counted and waited for.
  long unanswered_ = 0;
  std::size_t answer_matched_ = 0;
  bool has_answered_ = false;
  double first_asked_ = -1;

  std::vector<char> crash_stack_;
  stack_t former_stack_{};
  SignalHandlers handlers_;
};

}  // namespace cell3d
