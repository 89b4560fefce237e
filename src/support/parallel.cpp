#include "cell3d/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace cell3d {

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
  std::vector<std::future<void>> helpers;
  for (int thread = 1; thread < threads; ++thread) {
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, work, thread));
  }
  work(0);
  for (auto& helper : helpers) helper.get();
}

}  // namespace cell3d
