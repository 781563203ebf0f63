// The loops over single columns, and the table of all loops. kernels.h says
// what each computes. V is Pack or ExtendedPack.
#pragma once

#include "core/kernels/products.h"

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
  for (Index row = 0; row < count; ++row) {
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

static Digest digest(const void* words, Index first, Index count) {
  constexpr std::uint64_t kKeyStep = 0x9E3779B97F4A7C15U;
  // Adding this to the exponent's bits carries into the sign if all are set.
  constexpr std::uint64_t kExponent = 0x7FF0000000000000U;
  constexpr std::uint64_t kExponentUnit = 0x0010000000000000U;
  const auto* bytes = static_cast<const char*>(words);
  Words keys{};
  for (int lane = 0; lane < kLanes; ++lane) {
    keys[lane] = static_cast<std::uint64_t>(first + lane) * kKeyStep;
  }
  Words sums{};
  Words carries{};
  Index i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    fetch_ahead(bytes + 8 * i);
    const auto word = read<Words>(bytes + 8 * i);
    sums += scrambled(word, keys);
    carries |= (word & kExponent) + kExponentUnit;
    keys += kLanes * kKeyStep;
  }
  std::uint64_t sum = 0;
  std::uint64_t carry = 0;
  for (int lane = 0; lane < kLanes; ++lane, ++i) {
    const auto word = i < count ? read<std::uint64_t>(bytes + 8 * i) : 0;
    if (i < count) sum += scrambled<std::uint64_t>(word, keys[lane]);
    sum += sums[lane];
    carry |= carries[lane] | ((word & kExponent) + kExponentUnit);
  }
  return {sum, carry >> 63U == 0};
}

template <class V>
static constexpr Arithmetic loops() {
  return {standardize<V>, multiply<V>, multiply_add<V>,
          scale<V>,       combine<V>,  cross<V>};
}

static constexpr Kernels table(const char* name) {
  return {name, loops<Pack>(), loops<ExtendedPack>(), scatter, digest};
}

}  // namespace likelm
