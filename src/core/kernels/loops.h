// The loops over single columns, and the table of all loops. kernels.h says
// what each computes. V is Pack or ExtendedPack.
#pragma once

#include "core/kernels/gram.h"

namespace likelm {

// Asks for the memory that lies a block of rows beyond `at`. There may be none,
// which is harmless, but is why this is not a sum of pointers.
LIKELM_INLINE void fetch_ahead(const void* at) {
  constexpr std::uintptr_t kLead = 2048;
  const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(at) + kLead;
  __builtin_prefetch(read<const void*>(&ahead), 0, 2);
}

template <class V>
static void standardize(const double* x, double shift, double factor,
                        Index rows, Out out) {
  // Scaling first is exact, and keeps the difference in range.
  const Pack centre = splat(shift * factor);
  for (Index row = 0; row < rows; row += kLanes) {
    fetch_ahead(x + row);
    const Pack value = read<Pack>(x + row) * factor;
    if constexpr (kIsExtended<V>) {
      store(exact_sum(value, -centre), out, row);
    } else {
      store(value - centre, out, row);
    }
  }
}

template <class V>
static void multiply(In a, In b, Index rows, Out out) {
  for (Index row = 0; row < rows; row += kLanes) {
    store(load<V>(a, row) * load<V>(b, row), out, row);
  }
}

template <class V>
static void multiply_add(In a, In b, Index rows, Out out) {
  for (Index row = 0; row < rows; row += kLanes) {
    const V sum =
        add_product(load<V>(out, row), load<V>(a, row), load<V>(b, row));
    store(settled(sum), out, row);
  }
}

template <class V>
static void scale(double hi, double lo, Index rows, Out out) {
  const V factor = broadcast<V>({&hi, &lo, 0}, 0);
  for (Index row = 0; row < rows; row += kLanes) {
    store(load<V>(out, row) * factor, out, row);
  }
}

static void scatter(const int* codes, In value, In by_row, Index width,
                    Index count, Out table) {
  // A large table is out of cache, so its columns are asked for early.
  constexpr Index kEarly = 16;
  for (Index row = 0; row < count; ++row) {
    const Out later = table.from(0, codes[std::min(row + kEarly, count - 1)]);
    __builtin_prefetch(later.hi);
    __builtin_prefetch(later.lo);
    for (Index j = 0; j < width; j += kLanes) {
      auto term = load<ExtendedPack>(by_row, j + row * by_row.stride);
      if (value.hi != nullptr) {
        term = term * broadcast<ExtendedPack>(value, row);
      }
      const Index at = j + codes[row] * table.stride;
      store(load<ExtendedPack>(table, at) + term, table, at);
    }
  }
}

static void transpose_plane(const double* a, Index stride, Index width,
                            Index rows, double* by_row, Index row_stride) {
  for (Index j = 0; j < width; j += kLanes) {
    for (Index row = 0; row < rows; row += kLanes) {
      Pack tile[kLanes];
      LIKELM_UNROLL
      for (Index i = 0; i < kLanes; ++i) {
        tile[i] =
            j + i < width ? read<Pack>(a + row + (j + i) * stride) : Pack{};
      }
      swap_lanes(tile);
      LIKELM_UNROLL
      for (Index i = 0; i < kLanes; ++i) {
        store(tile[i], {by_row, nullptr, 0}, j + (row + i) * row_stride);
      }
    }
  }
}

static void transpose(In a, Index width, Index rows, Out by_row) {
  transpose_plane(a.hi, a.stride, width, rows, by_row.hi, by_row.stride);
  transpose_plane(a.lo, a.stride, width, rows, by_row.lo, by_row.stride);
}

// Every bit of the result depends on every bit of the word, so that changes to
// two rows cannot be expected to cancel. Saved fits hold these checksums, so
// the formula is part of their format.
template <class T>
LIKELM_INLINE T scrambled(T word, T key) {
  constexpr std::uint64_t kOdd = 0xBF58476D1CE4E5B9U;
  word ^= key;
  word = (word ^ (word >> 32U)) * kOdd;
  word = (word ^ (word >> 29U)) * kOdd;
  return word ^ (word >> 32U);
}

// Its top bit is set if the word is not a finite double: the sum carries out of
// the exponent just when all of that is ones.
template <class T>
LIKELM_INLINE T exponent_carry(T word) {
  return (word & 0x7FF0000000000000U) + 0x0010000000000000U;
}

LIKELM_INLINE bool has_carry(Words carries, std::uint64_t carry) {
  for (int lane = 0; lane < kLanes; ++lane) carry |= carries[lane];
  return carry >> 63U != 0;
}

static Digest digest(const void* words, Index first, Index count) {
  constexpr std::uint64_t kKeyStep = 0x9E3779B97F4A7C15U;
  // Only the widest vectors can multiply words. Others do it in parts, slowly
  // enough that the scalar units can take a share of the words beside them.
  constexpr Index kPacks = kLanes == 4 ? 3 : 2;
  constexpr Index kSingles = kLanes == 8 ? 0 : 4;
  constexpr Index kStep = kPacks * kLanes + kSingles;
  const auto* bytes = static_cast<const char*>(words);
  Words keys{};
  for (int lane = 0; lane < kLanes; ++lane) {
    keys[lane] = static_cast<std::uint64_t>(first + lane) * kKeyStep;
  }
  Words sums{};
  Words carries{};
  std::uint64_t sum = 0;
  std::uint64_t carry = 0;
  Index i = 0;
  for (; i + kStep <= count; i += kStep) {
    const char* at = bytes + 8 * i;
    LIKELM_UNROLL
    for (Index k = 0; k < kStep; k += kLanes) {
      if (k % 8 == 0) fetch_ahead(at + 8 * k);
      const auto word = read<Words>(at + 8 * k);
      carries |= exponent_carry(word);
      if (k >= kPacks * kLanes) continue;
      sums += scrambled(word, keys + static_cast<std::uint64_t>(k) * kKeyStep);
    }
    const auto key = static_cast<std::uint64_t>(first + i) * kKeyStep;
    LIKELM_UNROLL
    for (Index k = kPacks * kLanes; k < kStep; ++k) {
      sum += scrambled(read<std::uint64_t>(at + 8 * k),
                       key + static_cast<std::uint64_t>(k) * kKeyStep);
    }
    keys += kStep * kKeyStep;
  }
  for (; i < count; ++i) {
    const auto word = read<std::uint64_t>(bytes + 8 * i);
    sum += scrambled(word, static_cast<std::uint64_t>(first + i) * kKeyStep);
    carry |= exponent_carry(word);
  }
  for (int lane = 0; lane < kLanes; ++lane) sum += sums[lane];
  return {sum, !has_carry(carries, carry)};
}

static bool is_finite(const double* values, Index count) {
  Words carries{};
  std::uint64_t carry = 0;
  Index i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    fetch_ahead(values + i);
    carries |= exponent_carry(read<Words>(values + i));
  }
  for (; i < count; ++i) {
    carry |= exponent_carry(read<std::uint64_t>(values + i));
  }
  return !has_carry(carries, carry);
}

template <class V>
static constexpr Arithmetic loops() {
  return {standardize<V>, multiply<V>, multiply_add<V>, scale<V>,
          combine<V>,     cross<V>,    gram<V>,         inner<V>};
}

static constexpr Kernels table(const char* name) {
  return {name,   loops<Pack>(), loops<ExtendedPack>(), scatter, transpose,
          digest, is_finite};
}

}  // namespace likelm
