#include "support/process.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "terminal/capabilities.hpp"
#include "terminal/clock.hpp"

namespace testing {

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "cell3d-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

std::string Scratch::write(const std::string& name, std::string_view content) const {
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

void become_shell(const std::string& command) {
  for (const char* name :
       {"COLORTERM", "NO_COLOR", "CLICOLOR_FORCE", "COLORFGBG", "COLUMNS", "LINES", "LC_ALL",
        "LC_CTYPE", "STY", "TMUX", "XTERM_VERSION", "VTE_VERSION", "WT_SESSION", "TERM_PROGRAM",
        "ALACRITTY_WINDOW_ID", "ZELLIJ", "ASCIINEMA_REC"}) {
    unsetenv(name);
  }
  setenv("TERM", "xterm-256color", 1);
  setenv("LANG", "C.UTF-8", 1);
  setenv("PATH", (CELL3D_BIN ":" + cell3d::environment("PATH")).c_str(), 1);
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  if (chdir(CELL3D_SOURCE) == 0) execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  _exit(127);
}

bool reap(pid_t child, Outcome& outcome, bool blocks) {
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, blocks ? 0 : WNOHANG, &usage) != child) return false;
  const auto seconds = [](const timeval& time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  outcome.cpu_seconds = seconds(usage.ru_utime) + seconds(usage.ru_stime);
  outcome.megabytes = static_cast<double>(usage.ru_maxrss) / 1024;
  return true;
}

Outcome run(const std::string& command) {
  const Scratch scratch;
  const std::string errors = scratch / "errors";
  std::array<int, 2> output{};
  if (pipe(output.data()) != 0) throw std::runtime_error("cannot make a pipe");
  const double started = cell3d::seconds_now();
  const pid_t child = fork();
  if (child == 0) {
    setsid();
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open(errors.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDERR_FILENO);
    dup2(output[1], STDOUT_FILENO);
    for (const int fd : output) close(fd);
    become_shell(command);
  }
  close(output[1]);
  Outcome outcome;
  std::array<char, 65536> bytes{};
  for (ssize_t count = 0; (count = read(output[0], bytes.data(), bytes.size())) > 0;) {
    outcome.out.append(bytes.data(), count);
  }
  close(output[0]);
  reap(child, outcome);
  outcome.seconds = cell3d::seconds_now() - started;
  outcome.err = read_file(errors);
  return outcome;
}

}  // namespace testing
