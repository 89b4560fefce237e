#include "support/pty.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

#include "cell3d/ansi/encoder.hpp"
#include "terminal/clock.hpp"

namespace testing {
namespace {

using cell3d::seconds_now;

std::string read_ready(int fd) {
  std::array<char, 1400> bytes{};
  pollfd readable{fd, POLLIN, 0};
  const ssize_t count = poll(&readable, 1, 0) > 0 ? read(fd, bytes.data(), bytes.size()) : 0;
  return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

}  // namespace

Pty::Pty(const std::string& command, const PtyOptions& options)
    : terminal({std::max(options.size.columns, 1), std::max(options.size.rows, 1)},
               options.has_alternate_screen),
      options_(options),
      master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
  if (master_ < 0 || grantpt(master_) != 0 || unlockpt(master_) != 0) {
    throw std::runtime_error("cannot open a pseudo-terminal");
  }
  slave_ = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
  tcgetattr(slave_, &first_modes_);
  resize(options.size);
  child_ = fork();
  if (child_ == 0) {
    setsid();
    ioctl(slave_, TIOCSCTTY, 0);
    for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(slave_, fd);
    become_shell(command);
  }
}

Pty::~Pty() {
  hang_up();
  if (!ended_) {
    kill(-child_, SIGKILL);
    kill(child_, SIGKILL);
    reap(child_, outcome);
  }
  close(slave_);
}

// Returns whether anything is still on its way.
bool Pty::pump() {
  pollfd readable{master_, POLLIN, 0};
  poll(&readable, 1, 1);
  std::string bytes;
  for (int packets = 0; packets < 256 && !(bytes = read_ready(master_)).empty(); ++packets) {
    downward_.push_back({options_.down.carry(seconds_now(), bytes.size()), bytes});
  }
  const bool is_busy = !downward_.empty() || !upward_.empty();
  for (; !downward_.empty() && downward_.front().arrives <= seconds_now(); downward_.pop_front()) {
    received += downward_.front().bytes;
    terminal.feed(downward_.front().bytes);
    if (const std::string replies = terminal.take_replies(); options_.answers) type(replies);
  }
  for (; !upward_.empty() && upward_.front().arrives <= seconds_now(); upward_.pop_front()) {
    if (write(master_, upward_.front().bytes.data(), upward_.front().bytes.size()) < 0) break;
  }
  return is_busy;
}

bool Pty::wait_until(const std::function<bool()>& done, double limit) {
  for (const double deadline = seconds_now() + limit; !done(); pump()) {
    if (seconds_now() > deadline) return false;
  }
  return true;
}

bool Pty::wait_for_text(std::string_view words) {
  if (!wait_until([&] { return terminal.shows(words); })) return false;
  const std::size_t frame = received.rfind(cell3d::begin_update);
  return frame == std::string::npos ||
         wait_until([&] { return received.find(cell3d::end_update, frame) != std::string::npos; });
}

bool Pty::wait_for_exit() {
  return wait_until([this] {
    ended_ = ended_ || reap(child_, outcome, false);
    return ended_ && !pump();
  });
}

bool Pty::wait_for_exit_unread() {
  for (int tries = 0; tries < 2000 && !ended_; ++tries) {
    usleep(10'000);
    ended_ = reap(child_, outcome, false);
  }
  return ended_;
}

void Pty::type(const std::string& bytes) {
  if (bytes.empty()) return;
  if (options_.up.delay > 0) {
    upward_.push_back({options_.up.carry(seconds_now(), bytes.size()), bytes});
  } else if (write(master_, bytes.data(), bytes.size()) < 0) {
    throw std::runtime_error("cannot type on the pseudo-terminal");
  }
}

void Pty::signal(int number) const { kill(child_, number); }

void Pty::signal_job(int number) const {
  if (const pid_t job = tcgetpgrp(master_); job > 1) kill(-job, number);
}

void Pty::resize(cell3d::Size size) {
  if (size.columns > 0 && size.rows > 0) terminal.resize(size);
  const winsize window{static_cast<unsigned short>(size.rows),
                       static_cast<unsigned short>(size.columns),
                       static_cast<unsigned short>(size.columns * options_.cell_pixels.columns),
                       static_cast<unsigned short>(size.rows * options_.cell_pixels.rows)};
  ioctl(master_, TIOCSWINSZ, &window);
}

void Pty::hang_up() {
  if (master_ >= 0) close(std::exchange(master_, -1));
}

std::size_t Pty::bytes_on_link() const {
  std::size_t bytes = 0;
  for (const Packet& packet : downward_) bytes += packet.bytes.size();
  return bytes;
}

bool Pty::has_first_modes() const {
  termios modes{};
  tcgetattr(slave_, &modes);
  return modes.c_iflag == first_modes_.c_iflag && modes.c_oflag == first_modes_.c_oflag &&
         modes.c_lflag == first_modes_.c_lflag &&
         std::ranges::equal(modes.c_cc, first_modes_.c_cc) &&
         (fcntl(slave_, F_GETFL) & O_NONBLOCK) == 0;
}

std::string Pty::unread_input() {
  type("\n");  // ends the line, so that it can be read
  std::string line;
  wait_until([&] { return (line += read_ready(slave_)).ends_with('\n'); });
  return line.substr(0, line.size() - 1);
}

}  // namespace testing
