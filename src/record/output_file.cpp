#include "cell3d/record/output_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "support/interrupt.hpp"

namespace cell3d {
namespace {

mode_t new_file_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

OutputFile::OutputFile(std::string name) : name_(std::move(name)) {
  struct stat old{};
  const bool exists = stat(name_.c_str(), &old) == 0;
  if (name_ == "-") {
    name_ = "standard output";
    fd_ = dup(STDOUT_FILENO);
  } else if (exists &&
             (!S_ISREG(old.st_mode) || name_ == "/dev/stdout" || name_.starts_with("/dev/fd/"))) {
    fd_ = open(name_.c_str(), O_WRONLY | O_APPEND | O_NOCTTY);
  } else if (exists ? access(name_.c_str(), W_OK) == 0 : errno == ENOENT) {
    target_ = exists ? std::filesystem::canonical(name_) : std::filesystem::path(name_);
    temporary_ = target_.parent_path() / ".cell3d-XXXXXX";
    fd_ = mkstemp(temporary_.data());
    if (fd_ >= 0) fchmod(fd_, exists ? old.st_mode & 0777 : new_file_mode());
  }
  if (fd_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (fd_ >= 0) close(fd_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  written_ += bytes.size();
  while (!bytes.empty()) {
    throw_if_interrupted();
    const ssize_t count = ::write(fd_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EAGAIN) {  // whoever shares our output left it non-blocking
      pollfd writable{fd_, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  throw_if_interrupted();
  // Some file systems report a full disk only now.
  if (fsync(fd_) != 0 || close(std::exchange(fd_, -1)) != 0) fail();
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

bool OutputFile::is_terminal() const { return isatty(fd_) != 0; }

void OutputFile::fail() const { throw std::system_error(errno, std::generic_category(), name_); }

}  // namespace cell3d
