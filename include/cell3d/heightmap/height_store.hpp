#pragma once

#include <cstdlib>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace cell3d {

/// Memory for a map's rows, which lasts as long as the store. Large maps get huge pages where the
/// system has them: faulting in small ones takes a quarter of the time that loading does.
class HeightStore {
 public:
  /// Room for a row of at most 65,536 heights. Several threads may call this at once.
  std::span<float> allocate(std::size_t count);

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<float, void (*)(void*)>> chunks_;
  std::span<float> spare_;
};

}  // namespace cell3d
