#include "terminal/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "support/interrupt.hpp"

namespace cell3d {
namespace {

std::array<int, 2> self_pipe{-1, -1};

}  // namespace

int signal_fd() {
  if (self_pipe[0] < 0) {
    if (pipe(self_pipe.data()) != 0)
      throw std::system_error(errno, std::generic_category(), "pipe");
    for (int& fd : self_pipe) {
      // Moved above 2, lest it stand in for a closed standard input or output.
      close(std::exchange(fd, fcntl(fd, F_DUPFD_CLOEXEC, 3)));
      fcntl(fd, F_SETFL, O_NONBLOCK);
    }
  }
  return self_pipe[0];
}

void note_signal(int signal) {
  const int saved_errno = errno;
  if (signal != no_signal && signal != SIGWINCH && signal != SIGTSTP && signal != SIGCONT)
    interrupting_signal = signal;
  const auto byte = static_cast<char>(signal);
  [[maybe_unused]] const auto written = write(self_pipe[1], &byte, 1);
  errno = saved_errno;
}

std::vector<int> take_signals() {
  std::array<unsigned char, 256> bytes{};
  const ssize_t count = read(signal_fd(), bytes.data(), bytes.size());
  return {bytes.begin(), bytes.begin() + std::max<ssize_t>(count, 0)};
}

void SignalHandlers::install(std::initializer_list<int> signals, void (*handler)(int)) {
  signal_fd();
  for (const int signal : signals) {
    struct sigaction former{};
    sigaction(signal, nullptr, &former);
    if (former.sa_handler == SIG_IGN && signal != SIGWINCH && signal != SIGCONT) continue;
    former_.emplace_back(signal, former);

    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK;  // and no SA_RESTART, so that a blocked read or write returns
    sigaction(signal, &action, nullptr);
  }
}

void SignalHandlers::restore() const {
  for (const auto& [signal, former] : former_) sigaction(signal, &former, nullptr);
}

}  // namespace cell3d
