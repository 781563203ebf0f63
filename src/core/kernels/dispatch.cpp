#include "core/kernels/kernels.h"

namespace likelm {

std::vector<const Kernels*> supported_kernels() {
  std::vector<const Kernels*> found;
#ifdef LIKELM_X86_KERNELS
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) {
    found.push_back(&kAvx512Kernels);
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    found.push_back(&kAvx2Kernels);
  }
#endif
  found.push_back(&kBaselineKernels);
  return found;
}

}  // namespace likelm
