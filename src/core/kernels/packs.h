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

// Every second lane of a and then of b, from lane kFirst.
template <int kFirst, int... kLane>
LIKELM_INLINE Pack alternate(Pack a, Pack b,
                             std::integer_sequence<int, kLane...> /*lanes*/) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, (2 * kLane + kFirst)...);
#else
  return __builtin_shuffle(a, b, Words{(2 * kLane + kFirst)...});
#endif
}

template <int kFirst, class V>
LIKELM_INLINE V alternate(V a, V b) {
  if constexpr (kIsExtended<V>) {
    return {alternate<kFirst>(a.hi, b.hi), alternate<kFirst>(a.lo, b.lo)};
  } else {
    return alternate<kFirst>(a, b, std::make_integer_sequence<int, kLanes>{});
  }
}

// Given kLanes vectors, lane i of the result is the sum of vector i's lanes.
template <class V, int kCount = kLanes>
LIKELM_INLINE V lane_sums(const V* vectors) {
  if constexpr (kCount == 1) {
    return *vectors;
  } else {
    const V a = lane_sums<V, kCount / 2>(vectors);
    const V b = lane_sums<V, kCount / 2>(vectors + kCount / 2);
    return alternate<0>(a, b) + alternate<1>(a, b);
  }
}

}  // namespace likelm
