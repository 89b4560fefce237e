#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#include "cell3d/heightmap/heightmap.hpp"

namespace cell3d {
namespace {

constexpr std::size_t first_chunk = 1 << 18;  // bytes
constexpr std::size_t huge_page = 1 << 21;

}  // namespace

std::span<float> HeightStore::allocate(std::size_t count) {
  const std::lock_guard lock(mutex_);
  if (count > spare_.size()) {
    const std::size_t bytes = chunks_.empty() ? first_chunk : 4 * huge_page;
    void* chunk = std::aligned_alloc(std::min(bytes, huge_page), bytes);
    if (chunk == nullptr) throw std::bad_alloc();
    chunks_.emplace_back(static_cast<float*>(chunk), std::free);
#ifdef MADV_HUGEPAGE
    if (bytes > huge_page) madvise(chunk, bytes, MADV_HUGEPAGE);
#endif
    spare_ = {chunks_.back().get(), bytes / sizeof(float)};
  }
  return std::exchange(spare_, spare_.subspan(count)).first(count);
}

}  // namespace cell3d
