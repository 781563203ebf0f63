// The hot loops, as a table of functions for each instruction set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// Other processors run only the baseline kernel, which on Arm is NEON.
#ifdef __x86_64__
#define LIKELM_X86_KERNELS
#endif

namespace likelm {

using Index = std::ptrdiff_t;

// Kernels have no loop tails: every count of rows is a multiple of this.
constexpr Index kRowStep = 32;
// The doubles in the widest vector.
constexpr Index kMostLanes = 8;

constexpr Index padded(Index rows) {
  return (rows + kRowStep - 1) / kRowStep * kRowStep;
}

// Borrowed columns of the values hi + lo. Plain arithmetic ignores lo.
template <class Number>
struct View {
  Number* hi;
  Number* lo;
  Index stride;

  // The part whose top left corner is (i, j).
  View from(Index i, Index j) const {
    return {hi + i + j * stride, lo + i + j * stride, stride};
  }
};
using In = View<const double>;
using Out = View<double>;

enum class Precision { kPlain, kExtended };

// Runs of memory that will be read soon, each as long as the kernel's columns.
// A kernel that is bound by arithmetic fetches them as it goes.
struct Ahead {
  const void* const* runs = nullptr;
  Index count = 0;
};

// The loops that exist at both precisions.
struct Arithmetic {
  // out = (x - shift) factor, where factor is a power of two
  void (*standardize)(const double* x, double shift, double factor, Index rows,
                      Out out);
  // out = a b, by element
  void (*multiply)(In a, In b, Index rows, Out out);
  // out += a b, by element
  void (*multiply_add)(In a, In b, Index rows, Out out);
  // out *= hi + lo
  void (*scale)(double hi, double lo, Index rows, Out out);
  // out += a coef, where coef is a_count by out_count
  void (*combine)(In a, Index a_count, In coef, Index out_count, Index rows,
                  Out out);
  // sum += a' b. The sum is extended at either precision. With `lower`, entries
  // above the diagonal may be left out. It adds zero to up to kMostLanes - 1
  // rows beyond a_count, so those must exist, and no other thread may write
  // them.
  void (*cross)(In a, Index a_count, In b, Index b_count, Index rows,
                bool lower, Out sum);
  // cross() for a part of X' X. In extended it is twice as fast, and its error
  // is relative to the two columns' norms, not to the sizes of their products.
  void (*gram)(In a, Index a_count, In b, Index b_count, Index rows, bool lower,
               Out sum, Ahead ahead);
  // cross() for one column b. Each running sum takes one row in kRowStep, so
  // rounding cannot build up where rows repeat.
  void (*inner)(In a, Index a_count, In b, Index rows, Out sum);
};

// What one read of a column finds.
struct Digest {
  std::uint64_t checksum;  // of the bits and their positions
  bool finite;
};

struct Kernels {
  const char* name;
  Arithmetic plain;
  Arithmetic extended;
  // Column codes[r] of `table` += value[r] times column r of `by_row`, for each
  // of `count` rows, in extended arithmetic. A null `value` stands for ones.
  void (*scatter)(const int* codes, In value, In by_row, Index width,
                  Index count, Out table);
  // by_row = a', for `width` columns of a, and zeros up to a whole vector.
  void (*transpose)(In a, Index width, Index rows, Out by_row);
  // Reads `count` words of 8 bytes, the first of them at position `first`.
  Digest (*digest)(const void* words, Index first, Index count);
  // Whether all of any `count` of values are.
  bool (*is_finite)(const double* values, Index count);
};

inline const Arithmetic& arithmetic(const Kernels& kernels,
                                    Precision precision) {
  return precision == Precision::kExtended ? kernels.extended : kernels.plain;
}

extern const Kernels kBaselineKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;

// The kernels that this processor runs, widest first.
std::vector<const Kernels*> supported_kernels();

}  // namespace likelm
