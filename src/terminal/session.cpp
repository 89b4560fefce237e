// Terminal modes are set through termios, not curses: `endwin` blocks while the output is
// stalled, and may not be called from a signal handler. `leave` does neither.
#include "terminal/session.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>

#include "cell3d/ansi/encoder.hpp"
#include "cell3d/geometry/camera.hpp"
#include "support/interrupt.hpp"
#include "terminal/clock.hpp"

namespace cell3d {
namespace {

constexpr std::array<std::string_view, 3> queries{"\x1b[5n", "\x1b]11;?\x1b\\", "\x1b[>q"};
constexpr std::string_view position_query = "\x1b[6n";

constexpr double first_reply_wait = 0.4;  // for a terminal that has not answered yet
constexpr double silent_after = 2;        // and no wait at all if it has had this long
constexpr double next_reply_wait = 1.5;
constexpr double ask_again_after = 1;
constexpr double forwarded_reply_wait = 1;

std::atomic<Session*> current = nullptr;

// A descriptor of our own, so that making it non-blocking does not touch the shell's.
int open_terminal() {
  for (const char* path : {static_cast<const char*>(ttyname(STDOUT_FILENO)), "/dev/tty"}) {
    const int fd = path == nullptr ? -1 : open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0) return fd;
  }
  return dup(STDOUT_FILENO);  // after `su -c`, neither name can be opened
}

bool is_in_background(int fd) {
  const pid_t foreground = tcgetpgrp(fd);
  return foreground > 0 && foreground != getpgrp();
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
    : fd_(open_terminal()), forwards_queries_(capabilities.in_screen), crash_stack_(1 << 16) {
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
  handlers_.install({SIGTTIN}, SIG_IGN);  // a read fails instead, so that we can still clean up
  handlers_.install({SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS}, on_crash);
  enter();
}

Session::~Session() {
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
    if (interrupting_signal != 0) return;
  } while (tcdrain(fd_) != 0 && errno == EINTR);
  if (!entered_) gone_ |= tcgetattr(fd_, &saved_) != 0;
  own_ = saved_;
  // Ctrl-C and Ctrl-Z come as keys. As signals they would reach our parent too, and once that had
  // stopped or died, the shell would take the terminal before we had given it back.
  own_.c_lflag &= ~(ICANON | ECHO | IEXTEN | ISIG);
  own_.c_iflag &= ~IXON;
  own_.c_oflag &= ~OPOST;  // so that a line feed keeps its column
  own_.c_cc[VMIN] = 1;
  own_.c_cc[VTIME] = 0;
  gone_ = gone_ || tcsetattr(fd_, TCSANOW, &own_) != 0;
  if (gone_) return;
  entered_ = true;
  decoder_ = {};  // the rest of any sequence that was begun has gone to the shell
  unsent_ = enter_bytes_;
}

void Session::leave() noexcept {
  if (!entered_) return;
  entered_ = false;

  // If the whole job was signalled from elsewhere, the shell may have the terminal already.
  // Touching it must not stop us then, nor undo modes that the shell has set since.
  sigset_t stopping{};
  sigset_t former{};
  sigemptyset(&stopping);
  sigaddset(&stopping, SIGTTOU);
  pthread_sigmask(SIG_BLOCK, &stopping, &former);

  if (!write_within(leave_bytes_, 0.25)) {
    tcflush(fd_, TCOFLUSH);  // stalled: stale frames make way
    write_within(leave_bytes_, 1);
  }
  if (!is_in_background(fd_)) await_replies();
  termios modes{};
  if (!is_in_background(fd_) || (tcgetattr(fd_, &modes) == 0 && modes.c_lflag == own_.c_lflag)) {
    tcsetattr(fd_, TCSANOW, &saved_);
  }
  pthread_sigmask(SIG_SETMASK, &former, nullptr);
}

// Replies still to come would land at the shell's prompt. They come in order, so we ask something
// that we ask nowhere else, and read up to the answer.
void Session::await_replies() noexcept {
  const bool is_silent = !has_answered_ && seconds_now() > first_asked_ + silent_after;
  if (first_asked_ < 0 || is_silent || !write_within(position_query, 0)) return;
  double deadline = seconds_now() + (has_answered_ ? next_reply_wait : first_reply_wait);
  bool is_answered = false;
  char byte = 0;
  while (seconds_now() < deadline && wait_for(fd_, POLLIN, deadline) && read_some(&byte, 1) > 0) {
    const auto event = decode(byte);
    if (const Reply* reply = event ? std::get_if<Reply>(&*event) : nullptr) {
      is_answered |= *reply == Reply::position;
      deadline = seconds_now() + next_reply_wait;
    }
    if (is_answered && !decoder_.waiting()) deadline = forwarded_until_;
  }
}

int Session::signal_of(Key key) const {
  if ((saved_.c_lflag & ISIG) == 0 || key == _POSIX_VDISABLE) return 0;
  if (key == saved_.c_cc[VINTR]) return SIGINT;
  if (key == saved_.c_cc[VQUIT]) return SIGQUIT;
  return key == saved_.c_cc[VSUSP] ? SIGTSTP : 0;
}

void Session::leave_and_signal(int signal, bool whole_job) {
  leave();
  const pid_t target = whole_job && tcgetpgrp(fd_) == getpgrp() ? 0 : getpid();
  if (signal != SIGTSTP) {
    interrupting_signal = signal;
    kill(target, signal);
    return;
  }
  // The shell may have continued the job while we were leaving.
  if (const auto since = take_signals(); !std::ranges::contains(since, SIGCONT)) {
    SignalHandlers stopping;
    stopping.install({SIGTSTP}, SIG_DFL);
    kill(target, SIGTSTP);
  }
  enter();
}

long Session::read_some(char* bytes, std::size_t size) noexcept {
  const ssize_t count = read(fd_, bytes, size);
  gone_ |= count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR && !is_in_background(fd_));
  return std::max<ssize_t>(count, 0);
}

std::optional<Event> Session::decode(char byte) noexcept {
  const auto event = decoder_.take(byte);
  has_answered_ |=
      event && (std::holds_alternative<Reply>(*event) || std::holds_alternative<Identity>(*event));
  if (event && std::holds_alternative<Background>(*event)) forwarded_until_ = 0;
  return event;
}

std::vector<Event> Session::receive(bool has_bytes) {
  std::vector<Event> events;
  if (has_bytes) {
    std::array<char, 4096> bytes{};
    for (const char byte : std::string_view(bytes.data(), read_some(bytes.data(), bytes.size()))) {
      if (const auto event = decode(byte)) events.push_back(*event);
    }
    heard_at_ = seconds_now();
    has_doubt_ = decoder_.holds_escape() && can_ask();
  } else if (seconds_now() >= due_at() && can_ask()) {
    heard_at_ = seconds_now();
    has_doubt_ = true;
  } else if (seconds_now() >= due_at()) {
    if (const auto event = decoder_.give_up()) events.push_back(*event);
  }
  return events;
}

double Session::due_at() const {
  return decoder_.waiting() ? heard_at_ + (can_ask() ? ask_again_after : decoder_.patience())
                            : infinity;
}

std::size_t Session::queue(std::string_view bytes) {
  unsent_ += bytes;
  return bytes.size();
}

std::size_t Session::ask(Query query) {
  if (first_asked_ < 0) first_asked_ = seconds_now();
  if (query == Query::background && forwards_queries_) {
    forwarded_until_ = seconds_now() + forwarded_reply_wait;
  }
  return queue(queries[static_cast<int>(query)]);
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
