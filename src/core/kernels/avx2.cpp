#include "core/kernels/prelude.h"

#ifdef LIKELM_X86_KERNELS
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma"))), \
                             apply_to = function)
#else
#pragma GCC target("avx2,fma")
#endif
#define LIKELM_FUSES

namespace likelm {
constexpr int kLanes = 4;
constexpr int kRegisters = 16;
using Pack = double __attribute__((vector_size(8 * kLanes)));

static inline Pack fused(Pack a, Pack b, Pack c) {
  return _mm256_fmadd_pd(a, b, c);
}
}  // namespace likelm

#include "core/kernels/loops.h"

const likelm::Kernels likelm::kAvx2Kernels = likelm::table("avx2");

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
