#pragma once

#include <cstddef>
#include <functional>

namespace cell3d {

/// How many threads `work` items deserve, if fewer than `per_thread` do not repay starting one.
int threads_for(std::size_t work, std::size_t per_thread);

/// Calls `job(index, thread)` for each index below `count`, on `threads` threads that include the
/// caller's. An exception from a job is thrown again here, once all threads are done.
void parallel_for(int count, int threads, const std::function<void(int, int)>& job);

}  // namespace cell3d
