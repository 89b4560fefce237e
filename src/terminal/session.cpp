// Terminal modes are set through termios, not curses: `endwin` blocks while the output is
// stalled, and may not be called from a signal handler. `leave` does neither.
#include "cell3d/terminal/session.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>

#include "cell3d/ansi/encoder.hpp"
#include "cell3d/support/interrupt.hpp"
#include "cell3d/terminal/clock.hpp"

namespace cell3d {
namespace {

constexpr std::string_view status_request = "\x1b[5n";
constexpr std::string_view status_answer = "\x1b[0n";

constexpr double first_answer_wait = 0.4;  // for a terminal that has not answered yet
constexpr double silent_after = 2;         // and no wait at all if it has had this long
constexpr double next_answer_wait = 1.5;

std::atomic<Session*> current = nullptr;

// A descriptor of our own, so that making it non-blocking does not touch the shell's.
int open_terminal() {
  for (const char* path : {static_cast<const char*>(ttyname(STDOUT_FILENO)), "/dev/tty"}) {
    const int fd = path == nullptr ? -1 : open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0) return fd;
  }
  return dup(STDOUT_FILENO);  // after `su -c`, neither name can be opened
}

// False if the deadline passes first.
bool wait_for(int fd, short events, double deadline) {
  pollfd waited{fd, events, 0};
  while (true) {
    const int ready =
        poll(&waited, 1, std::max(0, static_cast<int>((deadline - seconds_now()) * 1e3)));
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

}  // namespace

Session::Session(const Capabilities& capabilities, bool mouse)
    : fd_(open_terminal()), crash_stack_(1 << 16) {
  // No cursor, and no wrapping: a frame made for a wider window then cannot scroll this one.
  enter_bytes_ = capabilities.enter_screen + "\x1b[?25l\x1b[?7l";
  // Erasing first leaves a clean prompt where the alternate screen is missing or switched off.
  leave_bytes_ = std::string(end_update) + std::string(erase_screen) + "\x1b[H\x1b[?7h\x1b[?25h";
  if (mouse) {
    enter_bytes_ += "\x1b[?1002h\x1b[?1006h";
    leave_bytes_ += "\x1b[?1002l\x1b[?1006l";
  }
  leave_bytes_ += capabilities.leave_screen;

  stack_t stack{};  // a stack overflow leaves the handler no other
  stack.ss_sp = crash_stack_.data();
  stack.ss_size = crash_stack_.size();
  sigaltstack(&stack, &former_stack_);
  current = this;
  handlers_.install({SIGWINCH, SIGTSTP, SIGCONT}, note_signal);
  handlers_.install({SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS}, on_crash);
  enter();
}

Session::~Session() {
  drop_unsent();
  leave();
  handlers_.restore();
  current = nullptr;
  sigaltstack(&former_stack_, nullptr);
  close(fd_);
}

void Session::on_crash(int signal) {
  if (Session* session = current.exchange(nullptr)) {
    session->leave();
    session->handlers_.restore();
  }
  raise(signal);
}

void Session::enter() {
  // In the background this stops us until `fg`, so the modes saved are not the shell editor's.
  do {
    if (interrupting_signal() != 0) return;
  } while (tcdrain(fd_) != 0 && errno == EINTR);
  if (!entered_) gone_ |= tcgetattr(fd_, &saved_) != 0;
  termios modes = saved_;
  modes.c_lflag &= ~(ICANON | ECHO | IEXTEN);
  modes.c_lflag |= NOFLSH;  // Ctrl-C must not discard half a sequence, or the answers we count
  modes.c_iflag &= ~IXON;
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  gone_ = gone_ || tcsetattr(fd_, TCSANOW, &modes) != 0;
  if (gone_) return;
  entered_ = true;
  unanswered_ = 0;
  unsent_ = enter_bytes_;
}

// Requests in the unsent rest of a frame will never be answered. A crash skips this, since it may
// strike between a write and its bookkeeping, and waiting too long is the lesser harm.
void Session::drop_unsent() {
  for (auto at = unsent_.find(status_request.back()); at != std::string::npos;
       at = unsent_.find(status_request.back(), at + 1)) {
    const std::size_t known = std::min(at + 1, status_request.size());
    if (status_request.ends_with(std::string_view(unsent_).substr(at + 1 - known, known))) {
      --unanswered_;
    }
  }
  unsent_.clear();
}

void Session::leave() noexcept {
  if (!entered_) return;
  entered_ = false;

  if (!write_within(leave_bytes_, 0.25)) {
    tcflush(fd_, TCOFLUSH);  // stalled: stale frames make way
    write_within(leave_bytes_, 1);
  }

  // Answers come in order, so the one to a last request is the last thing that we caused.
  const double wait = has_answered_ ? next_answer_wait : first_answer_wait;
  if (first_asked_ >= 0 && (has_answered_ || seconds_now() < first_asked_ + silent_after) &&
      write_within(status_request, 0)) {
    ++unanswered_;
    std::array<char, 256> discarded{};
    double deadline = seconds_now() + wait;
    while (unanswered_ > 0 && !gone_ && seconds_now() < deadline &&
           wait_for(fd_, POLLIN, deadline)) {
      const long before = unanswered_;
      read_some(discarded.data(), discarded.size());
      if (unanswered_ < before) deadline = seconds_now() + next_answer_wait;
    }
  }
  tcsetattr(fd_, TCSANOW, &saved_);
}

void Session::suspend() {
  drop_unsent();
  leave();
  {
    SignalHandlers stopping;
    stopping.install({SIGTSTP}, SIG_DFL);
    raise(SIGTSTP);
  }
  enter();
}

long Session::read_some(char* bytes, std::size_t size) noexcept {
  const ssize_t count = read(fd_, bytes, size);
  gone_ |= count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
  for (ssize_t i = 0; i < count; ++i) {
    if (bytes[i] != status_answer[answer_matched_]) answer_matched_ = 0;
    if (bytes[i] == status_answer[answer_matched_] && ++answer_matched_ == status_answer.size()) {
      answer_matched_ = 0;
      unanswered_ = std::max(unanswered_ - 1, 0L);
      has_answered_ = true;
    }
  }
  return std::max<ssize_t>(count, 0);
}

std::string Session::receive() {
  std::array<char, 4096> bytes{};
  return {bytes.data(), static_cast<std::size_t>(read_some(bytes.data(), bytes.size()))};
}

std::size_t Session::queue(std::string_view bytes, bool ask) {
  unsent_ += bytes;
  if (!ask) return bytes.size();
  unsent_ += status_request;
  ++unanswered_;
  if (first_asked_ < 0) first_asked_ = seconds_now();
  return bytes.size() + status_request.size();
}

void Session::flush() {
  if (unsent_.empty()) return;
  const ssize_t count = write(fd_, unsent_.data(), unsent_.size());
  gone_ |= count < 0 && errno != EAGAIN && errno != EINTR;
  unsent_.erase(0, std::max<ssize_t>(count, 0));
}

bool Session::write_within(std::string_view bytes, double seconds) noexcept {
  const double deadline = seconds_now() + seconds;
  while (!bytes.empty()) {
    const ssize_t count = write(fd_, bytes.data(), bytes.size());
    if (count > 0) {
      bytes.remove_prefix(count);
    } else if ((errno != EAGAIN && errno != EINTR) || !wait_for(fd_, POLLOUT, deadline)) {
      return false;
    }
  }
  return true;
}

}  // namespace cell3d
