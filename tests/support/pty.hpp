#pragma once

#include <termios.h>

#include <deque>
#include <functional>

#include "support/emulator.hpp"
#include "support/link.hpp"
#include "support/process.hpp"

namespace testing {

struct PtyOptions {
  cell3d::Size size{80, 24};
  bool answers = true;  ///< Whether the terminal answers queries.
  bool has_alternate_screen = true;
  Link down = {};  ///< From the program to the terminal.
  Link up = {};
  cell3d::Size cell_pixels = {};
};

/// A command on a pseudo-terminal, with an emulator at the other end of a link.
class Pty {
 public:
  /// Start `command` with `exec` if signals are to be sent to it.
  explicit Pty(const std::string& command, const PtyOptions& options = {});
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;
  ~Pty();

  /// Passes bytes both ways until `done`. False if `limit` seconds pass first.
  bool wait_until(const std::function<bool()>& done, double limit = 20);
  void wait(double seconds) {
    wait_until([] { return false; }, seconds);
  }
  /// Also lets the rest of the frame that shows them arrive.
  bool wait_for_text(std::string_view words);
  /// Also lets all that the command wrote arrive.
  bool wait_for_exit();
  /// Looks for the exit without reading or answering.
  bool wait_for_exit_unread();

  void type(const std::string& bytes);
  void signal(int number) const;
  /// Signals all the processes in the foreground.
  void signal_job(int number) const;
  void resize(cell3d::Size size);
  void hang_up();
  /// Changes the bytes a second from the program to the terminal.
  void set_rate(double rate) { options_.down.bytes_per_second = rate; }

  [[nodiscard]] pid_t pid() const { return child_; }
  /// How many bytes the command has written that are still on their way.
  [[nodiscard]] std::size_t bytes_on_link() const;
  [[nodiscard]] bool has_first_modes() const;
  /// What a shell would find waiting for it.
  std::string unread_input();

  Emulator terminal;
  std::string received;  ///< All that has reached the terminal.
  Outcome outcome;

 private:
  struct Packet {
    double arrives;
    std::string bytes;
  };
  bool pump();

  PtyOptions options_;
  int master_ = -1;
  int slave_ = -1;
  pid_t child_ = -1;
  bool ended_ = false;
  termios first_modes_{};
  std::deque<Packet> downward_, upward_;
};

}  // namespace testing
