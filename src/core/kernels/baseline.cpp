#include "core/kernels/prelude.h"

namespace likelm {
constexpr int kLanes = 2;
using Pack = double __attribute__((vector_size(8 * kLanes)));

[[maybe_unused]] static inline Pack fused(Pack a, Pack b, Pack c) {
  return Pack{__builtin_fma(a[0], b[0], c[0]), __builtin_fma(a[1], b[1], c[1])};
}
}  // namespace likelm

#include "core/kernels/loops.h"

const likelm::Kernels likelm::kBaselineKernels = likelm::table("baseline");
