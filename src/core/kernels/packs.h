// One vocabulary for plain and extended vectors, so that each loop is written
// once. The including file defines Pack, kLanes, kRegisters and fused().
#pragma once

#include "core/kernels/extended.h"

// R compiles at -O2, which would leave the register tiles in memory.
#define LIKELM_UNROLL _Pragma("GCC unroll 32")
#define LIKELM_INLINE [[gnu::always_inline]] static inline

namespace likelm {

static_assert(kLanes <= kMostLanes);

using ExtendedPack = Pair<Pack>;
using Words = std::uint64_t __attribute__((vector_size(8 * kLanes)));

#ifdef LIKELM_FUSES
constexpr bool kFuses = true;
#else
constexpr bool kFuses = false;
#endif

template <class V>
constexpr bool kIsExtended = std::is_same_v<V, ExtendedPack>;

template <class T>
LIKELM_INLINE T read(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// Pins a loaded value. GCC would otherwise read it from memory again for each
// product that it enters.
LIKELM_INLINE Pack in_register(Pack x) {
#ifdef __x86_64__
  __asm__("" : "+v"(x));
#endif
  return x;
}
LIKELM_INLINE ExtendedPack in_register(ExtendedPack x) {
  return {in_register(x.hi), in_register(x.lo)};
}

LIKELM_INLINE Pack splat(double x) { return x - Pack{}; }

template <class V, class Number>
LIKELM_INLINE V load(View<Number> from, Index at) {
  if constexpr (kIsExtended<V>) {
    return {read<Pack>(from.hi + at), read<Pack>(from.lo + at)};
  } else {
    return read<Pack>(from.hi + at);
  }
}

template <class V>
LIKELM_INLINE V broadcast(In from, Index at) {
  if constexpr (kIsExtended<V>) {
    return {splat(from.hi[at]), splat(from.lo[at])};
  } else {
    return splat(from.hi[at]);
  }
}

LIKELM_INLINE void store(Pack value, Out to, Index at) {
  std::memcpy(to.hi + at, &value, sizeof value);
}

LIKELM_INLINE void store(ExtendedPack value, Out to, Index at) {
  store(value.hi, to, at);
  std::memcpy(to.lo + at, &value.lo, sizeof value.lo);
}

LIKELM_INLINE Pack add_product(Pack sum, Pack a, Pack b) {
#ifdef LIKELM_FUSES
  return fused(a, b, sum);
#else
  return sum + a * b;
#endif
}

// Ends a run of add_product(), after which lo may even outweigh hi.
LIKELM_INLINE ExtendedPack settled(ExtendedPack x) {
  return exact_sum(x.hi, x.lo);
}
LIKELM_INLINE Pack settled(Pack x) { return x; }

LIKELM_INLINE ExtendedPack extend(Pack x) { return {x, Pack{}}; }
LIKELM_INLINE ExtendedPack extend(ExtendedPack x) { return x; }

// Runs of kRun lanes from a and b in turn: their even runs, or their odd ones.
template <int kRun, int kOdd, int... kLane>
LIKELM_INLINE Pack alternate(Pack a, Pack b,
                             std::integer_sequence<int, kLane...> /*lanes*/) {
  constexpr int kFrom[] = {
      ((kLane & ~kRun) + kOdd * kRun + (kLane & kRun) / kRun * kLanes)...};
#ifdef __clang__
  return __builtin_shufflevector(a, b, kFrom[kLane]...);
#else
  return __builtin_shuffle(a, b, Words{kFrom[kLane]...});
#endif
}

template <int kRun, int kOdd, class V>
LIKELM_INLINE V alternate(V a, V b) {
  if constexpr (kIsExtended<V>) {
    return {alternate<kRun, kOdd>(a.hi, b.hi),
            alternate<kRun, kOdd>(a.lo, b.lo)};
  } else {
    return alternate<kRun, kOdd>(a, b,
                                 std::make_integer_sequence<int, kLanes>{});
  }
}

// Given kLanes vectors, lane i of the result is the sum of vector i's lanes.
template <class V, int kCount = kLanes>
LIKELM_INLINE V lane_sums(const V* vectors) {
  if constexpr (kCount == 1) {
    return *vectors;
  } else {
    constexpr int kHalf = kCount / 2;
    const V a = lane_sums<V, kHalf>(vectors);
    const V b = lane_sums<V, kHalf>(vectors + kHalf);
    return alternate<kHalf, 0>(a, b) + alternate<kHalf, 1>(a, b);
  }
}

// Transposes kLanes vectors in place.
template <int kRun = 1>
LIKELM_INLINE void swap_lanes(Pack* vectors) {
  LIKELM_UNROLL
  for (int i = 0; i < kLanes; ++i) {
    if ((i & kRun) != 0) continue;
    const Pack a = vectors[i];
    const Pack b = vectors[i + kRun];
    vectors[i] = alternate<kRun, 0>(a, b);
    vectors[i + kRun] = alternate<kRun, 1>(a, b);
  }
  if constexpr (2 * kRun < kLanes) swap_lanes<2 * kRun>(vectors);
}

}  // namespace likelm
