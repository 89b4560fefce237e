#include "viewer/loader.hpp"

#include <utility>

#include "cell3d/app/program.hpp"
#include "support/interrupt.hpp"

namespace cell3d {
namespace {

constexpr std::chrono::milliseconds look_period(100);
constexpr int looks_to_settle = 2;
constexpr int most_looks = 10;  // a file that never rests is tried all the same

}  // namespace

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

void Loader::watch(Version version, Job job, std::string version_read) {
  const std::lock_guard lock(mutex_);
  look_ = std::move(version);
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
    if (!next_) look_ ? static_cast<void>(posted_.wait_for(lock, look_period)) : posted_.wait(lock);
    const Job job = std::exchange(next_, {});
    const auto [look, read, on_change] = std::tuple(look_, version_, on_change_);
    lock.unlock();
    if (job) run(job, [] { return true; });
    if (job || !look) continue;

    const std::string before = std::exchange(seen, look());
    steady_looks = before == seen ? steady_looks + 1 : 0;
    looks = seen == read ? 0 : looks + 1;
    if (looks == 0 || (steady_looks < looks_to_settle && looks < most_looks)) continue;
    run(on_change, [&] {
      if (steady_looks < looks_to_settle || look() != seen) return false;
      const std::lock_guard held(mutex_);
      if (version_ == read) version_ = seen;
      return true;
    });
  }
}

// What is read from a file that is still being written may be torn, and its errors mean nothing.
void Loader::run(const Job& job, const std::function<bool()>& has_settled) {
  std::function<void()> result;
  try {
    const Result place = job();
    result = [this, place, is_settled = has_settled()] {
      if (place(is_settled)) alert_.clear();
    };
  } catch (const std::exception& error) {
    if (!has_settled()) return;
    result = [this, cause = std::string(error.what())] { alert_ = "STALE: " + cause; };
  }
  const std::lock_guard lock(mutex_);
  if (closing_) return;
  result_ = std::move(result);
  request_frame();
}

}  // namespace cell3d
