#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace cell3d {
namespace {

// Helpers are started when first needed and then kept asleep: a new thread may wait some
// milliseconds for a core of its own, which is as long as most of our jobs take.
class Helpers {
 public:
  ~Helpers() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  // Runs `work(0)` here, and `work(n)` on each helper that wakes in time.
  void share(int threads, const std::function<void(int)>& work) {
    std::unique_lock lock(mutex_);
    try {
      while (std::ssize(threads_) < threads - 1) threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {  // no more threads are allowed, so fewer do the work
    }
    work_ = &work;
    places_ = threads - 1;
    posted_.notify_all();
    take_part(lock, 0);
    places_ = 0;
    finished_.wait(lock, [this] { return busy_ == 0; });
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      posted_.wait(lock, [this] { return places_ > 0 || closing_; });
      if (closing_) return;
      take_part(lock, places_--);
    }
  }

  void take_part(std::unique_lock<std::mutex>& lock, int place) {
    ++busy_;
    lock.unlock();
    std::exception_ptr error;
    try {
      (*work_)(place);
    } catch (...) {
      error = std::current_exception();
    }
    lock.lock();
    if (error) error_ = error;
    if (--busy_ == 0) finished_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable posted_, finished_;
  const std::function<void(int)>* work_ = nullptr;
  int places_ = 0;
  int busy_ = 0;
  bool closing_ = false;
  std::exception_ptr error_;
  std::vector<std::thread> threads_;
};

}  // namespace

int threads_for(std::size_t work, std::size_t per_thread) {
  if (work < 2 * per_thread) return 1;
  static const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  return static_cast<int>(std::min(work / per_thread, cores));
}

void parallel_for(int count, int threads, const std::function<void(int, int)>& job) {
  std::atomic<int> next = 0;
  const auto work = [&](int thread) {
    for (int index = next++; index < count; index = next++) job(index, thread);
  };
  if (threads <= 1) return work(0);
  thread_local Helpers helpers;
  helpers.share(threads, work);
}

}  // namespace cell3d
