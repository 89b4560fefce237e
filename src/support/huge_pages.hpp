// Faulting in small pages takes up to half the time of a load or a first frame. Where the system
// has huge pages, these ask for them.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cell3d {

/// Null if there is no room. Release it with `std::free`.
inline void* allocate_huge(std::size_t bytes) {
  void* room = nullptr;
  if (posix_memalign(&room, 1 << 21, bytes) != 0) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(room, bytes, MADV_HUGEPAGE);
#endif
  return room;
}

/// Has the main thread's next allocations, up to about `bytes` in all, made in huge pages.
inline void prepare_heap([[maybe_unused]] std::size_t bytes) {
#ifdef __GLIBC__
  bytes = std::min<std::size_t>(bytes, 1'000'000'000);
  mallopt(M_TRIM_THRESHOLD, static_cast<int>(2 * bytes));
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_MMAP_MAX, 0);
  std::free(allocate_huge(bytes));
  mallopt(M_MMAP_MAX, 65536);  // as it was
#endif
}

}  // namespace cell3d
