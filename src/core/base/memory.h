// Storage for the kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace likelm {

// For memory that is about to be written whole: first touching it in small
// pages costs more than the arithmetic that fills it.
inline void prefer_huge_pages([[maybe_unused]] void* start,
                              [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{1} << 21U;
  const std::size_t skip = -reinterpret_cast<std::uintptr_t>(start) % kHugePage;
  if (bytes < skip + kHugePage) return;
  madvise(static_cast<char*>(start) + skip,
          (bytes - skip) / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

// Aligns to cache lines.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};

  static T* allocate(std::size_t count) {
    void* start = ::operator new(count * sizeof(T), kLine);
    prefer_huge_pages(start, count * sizeof(T));
    return static_cast<T*>(start);
  }
  static void deallocate(T* start, std::size_t /*count*/) {
    ::operator delete(start, kLine);
  }
  bool operator==(const LineAllocator& /*other*/) const { return true; }
  bool operator!=(const LineAllocator& /*other*/) const { return false; }
};

using Buffer = std::vector<double, LineAllocator<double>>;

}  // namespace likelm
