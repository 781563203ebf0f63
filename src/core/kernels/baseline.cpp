#include "core/kernels/prelude.h"

#ifdef __aarch64__
#include <arm_neon.h>
#endif

namespace likelm {
constexpr int kLanes = 2;
using Pack = double __attribute__((vector_size(8 * kLanes)));

#ifdef __aarch64__
constexpr int kRegisters = 32;

static inline Pack fused(Pack a, Pack b, Pack c) { return vfmaq_f64(c, a, b); }
#else
constexpr int kRegisters = 16;

[[maybe_unused]] static inline Pack fused(Pack a, Pack b, Pack c) {
  return Pack{__builtin_fma(a[0], b[0], c[0]), __builtin_fma(a[1], b[1], c[1])};
}
#endif
}  // namespace likelm

#include "core/kernels/loops.h"

const likelm::Kernels likelm::kBaselineKernels = likelm::table("baseline");
