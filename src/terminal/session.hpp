#pragma once

#include <termios.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "terminal/capabilities.hpp"
#include "terminal/input.hpp"
#include "terminal/signals.hpp"

namespace cell3d {

/// Takes over the terminal on standard output, and gives it back as it was: when destroyed, for
/// the time of a suspension, and on a crash. There can be one at a time.
class Session {
 public:
  enum class Query { status, background, name };

  Session(const Capabilities& capabilities, bool mouse);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// For `poll`. Keys come from here too, so standard input is free to hold data.
  [[nodiscard]] int fd() const { return fd_; }
  /// True once the terminal has hung up.
  [[nodiscard]] bool gone() const { return gone_; }
  [[nodiscard]] bool has_answered() const { return has_answered_; }

  /// The events that have arrived. Call it when `poll` says that there are bytes, and at `due_at`.
  std::vector<Event> receive(bool has_bytes);
  /// When a lone Esc will have waited long enough to be the key, or to be asked about again.
  [[nodiscard]] double due_at() const;
  /// Whether to send a query now, because of an Esc that may be a key or the start of one. A slow
  /// link can part the two by any time, but bytes keep their order, so the answer settles it.
  bool take_doubt() { return std::exchange(has_doubt_, false); }

  /// These queue bytes for `flush()`, and return how many.
  std::size_t queue(std::string_view bytes);
  std::size_t ask(Query query);
  /// Writes as much as the terminal takes without blocking.
  void flush();
  [[nodiscard]] bool flushed() const { return unsent_.empty(); }

  /// The signal that the user's tty settings give to a key, such as Ctrl-C; or 0.
  [[nodiscard]] int signal_of(Key key) const;
  /// Gives the terminal back, and only then sends the signal: to all the job's processes, as the
  /// tty would have, or just to this one. After SIGTSTP, returns when the shell continues it.
  void leave_and_signal(int signal, bool whole_job);
  /// Takes the terminal, again if need be. The screen must then be painted afresh.
  void enter();

 private:
  static void on_crash(int signal);
  void leave() noexcept;
  [[nodiscard]] bool can_ask() const { return has_answered_ && first_asked_ >= 0; }
  void await_replies() noexcept;
  bool write_within(std::string_view bytes, double seconds) noexcept;
  long read_some(char* bytes, std::size_t size) noexcept;
  std::optional<Event> decode(char byte) noexcept;

  int fd_ = -1;
  std::string enter_bytes_;
  std::string leave_bytes_;
  std::string unsent_;
  termios saved_{};
  termios own_{};
  bool entered_ = false;
  bool gone_ = false;

  InputDecoder decoder_;
  double heard_at_ = 0;
  bool has_answered_ = false;
  bool has_doubt_ = false;
  double first_asked_ = -1;
  bool forwards_queries_;
  double forwarded_until_ = 0;  // till when the reply to a forwarded query may come

  std::vector<char> crash_stack_;
  stack_t former_stack_{};
  SignalHandlers handlers_;
};

}  // namespace cell3d
