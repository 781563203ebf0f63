#include "core/kernels/prelude.h"

#ifdef LIKELM_X86_KERNELS
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,fma"))), \
                             apply_to = function)
#else
#pragma GCC target("avx512f,avx512dq,fma")
#endif
#define LIKELM_FUSES

namespace likelm {
constexpr int kLanes = 8;
constexpr int kRegisters = 32;
using Pack = double __attribute__((vector_size(8 * kLanes)));

static inline Pack fused(Pack a, Pack b, Pack c) {
  return _mm512_fmadd_pd(a, b, c);
}
}  // namespace likelm

#include "core/kernels/loops.h"

const likelm::Kernels likelm::kAvx512Kernels = likelm::table("avx512");

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
