// Extended sums of products in half the operations, where they can be fused.
//
// A sum s starts at a *bias* of twice the most that it can move, which the two
// columns' norms bound. Then t = s + a b is within a factor of two of s, so
// s - t is exact, and a b + (s - t) is what t lost.
#pragma once

#include "core/kernels/products.h"

namespace likelm {

// The low parts' own rounding grows with the rows that share a bias.
constexpr Index kBiasRows = 256;

// The product of two columns' reaches is their bias, in each lane.
static Pack reach(const double* column, Index rows) {
  // Above 2, for the rounding of the norms and of the running sum.
  constexpr double kMargin = 2.001;
  Pack reaches = lane_products(column, column, rows) * kMargin;
  for (int lane = 0; lane < kLanes; ++lane) {
    reaches[lane] = __builtin_sqrt(reaches[lane]);
  }
  return reaches;
}

// sum[0:a_count] += a' b, for a_count up to kRows and one column b.
template <int kRows = kLanes>
static void biased_tile(In a, Index a_count, const Pack* a_reach, In b,
                        const Pack& b_reach, Index rows, Out sum,
                        const double* fetch) {
  if constexpr (kRows > 1) {
    if (a_count < kRows) {
      return biased_tile<kRows - 1>(a, a_count, a_reach, b, b_reach, rows, sum,
                                    fetch);
    }
  }
  Pack biases[kLanes];
  ExtendedPack sums[kLanes];
  LIKELM_UNROLL
  for (Index i = 0; i < kLanes; ++i) {
    // Fused, so that the compiler cannot fuse it into the subtraction below.
    biases[i] = i < kRows ? fused(a_reach[i], b_reach, Pack{}) : Pack{};
    sums[i] = extend(biases[i]);
  }
  for (Index row = 0; row < rows; row += kLanes) {
    __builtin_prefetch(fetch + row, 0, 2);
    const auto right = load<ExtendedPack>(b, row);
    LIKELM_UNROLL
    for (Index i = 0; i < kRows; ++i) {
      const auto left = load<ExtendedPack>(a, row + i * a.stride);
      const Pack top = in_register(left.hi);
      const Pack total = fused(top, right.hi, sums[i].hi);
      const Pack lost = fused(top, right.hi, sums[i].hi - total);
      const Pack small = fused(left.lo, right.hi, fused(top, right.lo, lost));
      sums[i] = {total, sums[i].lo + small};
    }
  }
  LIKELM_UNROLL
  for (Index i = 0; i < kRows; ++i) {
    sums[i] = exact_sum(sums[i].hi - biases[i], sums[i].lo);
  }
  add_lane_sums(sums, sum, 0);
}

// gram() for columns `first` to `end` of b, whose reaches must fit the stack.
constexpr Index kBiasColumns = 32;
[[maybe_unused]] static void biased_band(In a, Index a_count, In b, Index first,
                                         Index end, Index rows, bool lower,
                                         Out sum, Ahead& ahead) {
  Pack b_reach[kBiasColumns];
  for (Index j = first; j < end; ++j) {
    b_reach[j - first] = reach(b.from(0, j).hi, rows);
  }
  for (Index top = lower ? first : 0; top < a_count; top += kLanes) {
    const Index bottom = std::min(top + kLanes, a_count);
    Pack a_reach[kLanes];
    for (Index i = top; i < bottom; ++i) {
      const bool known = a.hi == b.hi && i >= first && i < end;
      a_reach[i - top] =
          known ? b_reach[i - first] : reach(a.from(0, i).hi, rows);
    }
    for (Index j = first; j < (lower ? std::min(end, bottom) : end); ++j) {
      const Index i = lower ? std::max(top, j) : top;
      biased_tile(a.from(0, i), bottom - i, a_reach + (i - top), b.from(0, j),
                  b_reach[j - first], rows, sum.from(i, j),
                  take_run(ahead, b.from(0, j).hi));
    }
  }
}

template <class V>
static void gram(In a, Index a_count, In b, Index b_count, Index rows,
                 bool lower, Out sum, Ahead ahead) {
  if constexpr (kIsExtended<V> && kFuses) {
    for (Index row = 0; row < rows; row += kBiasRows) {
      for (Index first = 0; first < b_count; first += kBiasColumns) {
        biased_band(a.from(row, 0), a_count, b.from(row, 0), first,
                    std::min(first + kBiasColumns, b_count),
                    std::min(kBiasRows, rows - row), lower, sum, ahead);
      }
    }
  } else {
    cross_ahead<V>(a, a_count, b, b_count, rows, lower, sum, ahead);
  }
}

}  // namespace likelm
