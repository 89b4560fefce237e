#include <new>
#include <utility>

#include "cell3d/heightmap/heightmap.hpp"
#include "support/huge_pages.hpp"

namespace cell3d {

std::span<float> HeightStore::allocate(std::size_t count) {
  const std::lock_guard lock(mutex_);
  if (count > spare_.size()) {
    const std::size_t bytes = chunks_.empty() ? 1 << 18 : 1 << 23;  // a small map needs only one
    void* chunk = chunks_.empty() ? std::malloc(bytes) : allocate_huge(bytes);
    if (chunk == nullptr) throw std::bad_alloc();
    chunks_.emplace_back(static_cast<float*>(chunk), std::free);
    spare_ = {chunks_.back().get(), bytes / sizeof(float)};
  }
  return std::exchange(spare_, spare_.subspan(count)).first(count);
}

}  // namespace cell3d
