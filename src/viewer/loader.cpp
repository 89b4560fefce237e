#include "viewer/loader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

#include "cell3d/app/program.hpp"
#include "support/interrupt.hpp"

namespace cell3d {
namespace {

constexpr std::chrono::milliseconds look_period(100);
constexpr int looks_to_settle = 2;
constexpr int most_looks = 10;  // a file that never rests is tried all the same

}  // namespace

// Opening the file, unlike asking by name, makes NFS check with its server.
std::string Loader::version_of(const std::string& path) {
  struct stat status{};
  const int fd = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0) return "none";
  fstat(fd, &status);
  ::close(fd);
#ifdef __APPLE__
  const timespec changed = status.st_ctimespec;
#else
  const timespec changed = status.st_ctim;
#endif
  return fmt::format("{} {} {} {}", status.st_ino, status.st_size, changed.tv_sec, changed.tv_nsec);
}

void Loader::close() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  posted_.notify_all();
  if (thread_.joinable()) thread_.join();
}

void Loader::load(Job job) {
  const std::lock_guard lock(mutex_);
  next_ = std::move(job);
  start();
}

void Loader::watch(const std::string& path, Job job, std::string version_read) {
  const std::lock_guard lock(mutex_);
  path_ = path;
  version_ = std::move(version_read);
  on_change_ = std::move(job);
  start();
}

void Loader::start() {
  if (!thread_.joinable()) thread_ = std::thread([this] { serve(); });
  posted_.notify_all();
}

void Loader::apply() {
  std::unique_lock lock(mutex_);
  const auto result = std::exchange(result_, {});
  lock.unlock();
  if (result) result();
}

void Loader::check() const {
  throw_if_interrupted();
  if (closing_) throw Interrupted();
}

void Loader::serve() {
  std::string seen;
  int steady_looks = 0;
  int looks = 0;
  for (std::unique_lock lock(mutex_); !closing_; lock.lock()) {
    if (!next_)
      path_.empty() ? posted_.wait(lock) : static_cast<void>(posted_.wait_for(lock, look_period));
    const Job job = std::exchange(next_, {});
    const auto [path, read, on_change] = std::tuple(path_, version_, on_change_);
    lock.unlock();
    if (job) run(job, [] { return true; });
    if (job || path.empty()) continue;

    const std::string before = std::exchange(seen, version_of(path));
    steady_looks = before == seen ? steady_looks + 1 : 0;
    looks = seen == read ? 0 : looks + 1;
    if (looks == 0 || (steady_looks < looks_to_settle && looks < most_looks)) continue;
    run(on_change, [&, watched = path] {
      if (version_of(watched) != seen) return false;  // it was written to meanwhile
      if (watched == path_) version_ = seen;
      return true;
    });
    looks = 0;
  }
}

void Loader::run(const Job& job, const std::function<bool()>& is_current) {
  std::function<void()> result;
  try {
    result = [this, place = job()] {
      place();
      alert_.clear();
    };
  } catch (const std::exception& error) {
    result = [this, cause = std::string(error.what())] { alert_ = "STALE: " + cause; };
  }
  const std::lock_guard lock(mutex_);
  if (closing_ || !is_current()) return;
  result_ = std::move(result);
  request_frame();
}

}  // namespace cell3d
