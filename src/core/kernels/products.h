// The two matrix products, tiled to fit the registers. V is Pack or
// ExtendedPack.
#pragma once

#include "core/kernels/packs.h"

namespace likelm {

// out[, 0:kOuts] += a coef[, 0:kOuts]
template <class V, int kOuts>
static void combine_tile(In a, Index a_count, In coef, Index rows, Out out) {
  // Extended products need most of the registers for their own steps.
  constexpr int kWide = kIsExtended<V> ? 1 + kLanes / 8 : kRegisters / 8;
  constexpr int kPacks = kOuts == 1 ? 4 : kWide;
  // Triangular coefficients end in zeros, which need no work.
  const auto is_used = [coef](Index j) {
    bool used = false;
    for (int k = 0; k < kOuts; ++k) used |= coef.hi[j + k * coef.stride] != 0.0;
    return used;
  };
  while (a_count > 0 && !is_used(a_count - 1)) --a_count;

  for (Index row = 0; row < rows; row += Index{kPacks} * kLanes) {
    V sums[kOuts][kPacks];
    LIKELM_UNROLL
    for (Index t = 0; t < Index{kOuts} * kPacks; ++t) {
      const Index at = row + t % kPacks * kLanes + t / kPacks * out.stride;
      sums[t / kPacks][t % kPacks] = load<V>(out, at);
    }
    for (Index j = 0; j < a_count; ++j) {
      V x[kPacks];
      LIKELM_UNROLL
      for (Index i = 0; i < kPacks; ++i) {
        x[i] = in_register(load<V>(a, row + i * kLanes + j * a.stride));
      }
      LIKELM_UNROLL
      for (Index k = 0; k < kOuts; ++k) {
        const V c = broadcast<V>(coef, j + k * coef.stride);
        LIKELM_UNROLL
        for (Index i = 0; i < kPacks; ++i) {
          sums[k][i] = add_product(sums[k][i], x[i], c);
        }
      }
    }
    LIKELM_UNROLL
    for (Index t = 0; t < Index{kOuts} * kPacks; ++t) {
      const Index at = row + t % kPacks * kLanes + t / kPacks * out.stride;
      store(settled(sums[t / kPacks][t % kPacks]), out, at);
    }
  }
}

template <class V>
static void combine(In a, Index a_count, In coef, Index out_count, Index rows,
                    Out out) {
  constexpr int kOuts = 4;
  Index k = 0;
  for (; k + kOuts <= out_count; k += kOuts) {
    combine_tile<V, kOuts>(a, a_count, coef.from(0, k), rows, out.from(0, k));
  }
  for (; k < out_count; ++k) {
    combine_tile<V, 1>(a, a_count, coef.from(0, k), rows, out.from(0, k));
  }
}

// The shape of cross()'s tile, whose sums and operands must fit the registers.
// In plain it is 2 by 4 with SSE2, 4 by 5 with NEON, 4 by 3 with AVX2, and 8 by
// 3 with AVX-512.
constexpr bool kIsNeon = kLanes == 2 && kRegisters == 32;
template <class V>
constexpr int kTileRows = kIsNeon && !kIsExtended<V> ? 4 : kLanes;
constexpr int kPlainColumns = kIsNeon ? 5 : (kLanes == 2 ? 4 : 3);
template <class V>
constexpr int kTileColumns = kIsExtended<V> ? 1 : kPlainColumns;

// The next run to fetch or, after the last, some memory that is in cache.
LIKELM_INLINE const double* take_run(Ahead& ahead, const double* cached) {
  if (ahead.count == 0) return cached;
  --ahead.count;
  return static_cast<const double*>(*ahead.runs++);
}

// Adds the sum of each of kLanes vectors to the rows of `sum` from `at`.
template <class V>
LIKELM_INLINE void add_lane_sums(const V* vectors, Out sum, Index at) {
  store(load<ExtendedPack>(sum, at) + extend(lane_sums(vectors)), sum, at);
}

// sum[0:a_count, 0:kCols] += a' b[, 0:kCols], for a_count up to kRows. Zero is
// added to the rest of the last vector's rows.
template <class V, int kCols, int kRows = kTileRows<V>>
static void cross_tile(In a, Index a_count, In b, Index rows, Out sum,
                       const double* fetch) {
  if constexpr (kRows > 1) {
    if (a_count < kRows) {
      return cross_tile<V, kCols, kRows - 1>(a, a_count, b, rows, sum, fetch);
    }
  }
  constexpr Index kHeight = (kRows + kLanes - 1) / kLanes * kLanes;
  V sums[kCols][kHeight];
  LIKELM_UNROLL
  for (Index j = 0; j < kCols; ++j) {
    __builtin_prefetch(sum.hi + j * sum.stride);
    __builtin_prefetch(sum.lo + j * sum.stride);
    LIKELM_UNROLL
    for (Index i = 0; i < kHeight; ++i) sums[j][i] = V{};
  }
  for (Index row = 0; row < rows; row += kLanes) {
    __builtin_prefetch(fetch + row, 0, 2);
    V right[kCols];
    LIKELM_UNROLL
    for (Index j = 0; j < kCols; ++j) right[j] = load<V>(b, row + j * b.stride);
    LIKELM_UNROLL
    for (Index i = 0; i < kRows; ++i) {
      const V left = in_register(load<V>(a, row + i * a.stride));
      LIKELM_UNROLL
      for (Index j = 0; j < kCols; ++j) {
        sums[j][i] = add_product(sums[j][i], left, right[j]);
      }
    }
  }
  LIKELM_UNROLL
  for (Index j = 0; j < kCols; ++j) {
    LIKELM_UNROLL
    for (Index i = 0; i < kHeight; i += kLanes) {
      add_lane_sums(sums[j] + i, sum, i + j * sum.stride);
    }
  }
}

// The part of cross() for rows `top` to `bottom` of the sum, at most
// kTileRows, and columns j to `end`.
template <class V>
static void cross_strip(In a, Index top, Index bottom, In b, Index j, Index end,
                        Index rows, bool lower, Out sum, Ahead& ahead) {
  while (j < end) {
    const double* fetch = take_run(ahead, a.from(0, bottom - 1).hi);
    const Index i = lower ? std::max(top, j) : top;
    if (j + kTileColumns<V> <= end) {
      cross_tile<V, kTileColumns<V>>(a.from(0, i), bottom - i, b.from(0, j),
                                     rows, sum.from(i, j), fetch);
      j += kTileColumns<V>;
    } else {
      cross_tile<V, 1>(a.from(0, i), bottom - i, b.from(0, j), rows,
                       sum.from(i, j), fetch);
      ++j;
    }
  }
}

template <class V>
static void cross_ahead(In a, Index a_count, In b, Index b_count, Index rows,
                        bool lower, Out sum, Ahead ahead) {
  // A band of b stays in the second cache while all of a passes by it.
  constexpr Index kBand = Index{48} * kTileColumns<V>;
  for (Index band = 0; band < b_count; band += kBand) {
    for (Index top = lower ? band : 0; top < a_count; top += kTileRows<V>) {
      const Index bottom = std::min(top + kTileRows<V>, a_count);
      const Index end =
          std::min({band + kBand, b_count, lower ? bottom : b_count});
      cross_strip<V>(a, top, bottom, b, band, end, rows, lower, sum, ahead);
    }
  }
}

template <class V>
static void cross(In a, Index a_count, In b, Index b_count, Index rows,
                  bool lower, Out sum) {
  cross_ahead<V>(a, a_count, b, b_count, rows, lower, sum, {});
}

// For each lane, the sum of its products of two plain columns.
LIKELM_INLINE Pack lane_products(const double* a, const double* b, Index rows) {
  constexpr Index kPacks = kRowStep / kLanes;
  Pack sums[kPacks] = {};
  for (Index row = 0; row < rows; row += kRowStep) {
    LIKELM_UNROLL
    for (Index i = 0; i < kPacks; ++i) {
      const Index at = row + i * kLanes;
      sums[i] = add_product(sums[i], read<Pack>(a + at), read<Pack>(b + at));
    }
  }
  LIKELM_UNROLL
  for (Index i = kPacks - 1; i > 0; --i) sums[i & (i - 1)] += sums[i];
  return sums[0];
}

template <class V>
static void inner(In a, Index a_count, In b, Index rows, Out sum) {
  if constexpr (kIsExtended<V>) {
    cross<V>(a, a_count, b, 1, rows, false, sum);
  } else {
    for (Index top = 0; top < a_count; top += kLanes) {
      Pack sums[kLanes] = {};
      for (Index i = 0; i < kLanes && top + i < a_count; ++i) {
        sums[i] = lane_products(a.from(0, top + i).hi, b.hi, rows);
      }
      add_lane_sums(sums, sum, top);
    }
  }
}

}  // namespace likelm
