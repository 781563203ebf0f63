// What the loops need from elsewhere. A kernel file includes this before it
// widens the instruction set, so that shared inline functions stay at the
// baseline. extended.h must not be here: it has to see whether products are
// fused.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/kernels/kernels.h"

// GCC on Windows aligns the stack to 16 bytes, yet may move wider vectors to it
// with instructions that fault unless they are aligned. These macros have the
// assembler write the unaligned ones, which are as fast.
#if defined(LIKELM_X86_KERNELS) && defined(_WIN32) && !defined(__clang__)
#define LIKELM_REPLACE(aligned, unaligned)                   \
  __asm__(".macro " #aligned " operands:vararg\n" #unaligned \
          " \\operands\n.endm")
LIKELM_REPLACE(vmovapd, vmovupd);
LIKELM_REPLACE(vmovaps, vmovups);
LIKELM_REPLACE(vmovdqa, vmovdqu);
LIKELM_REPLACE(vmovdqa32, vmovdqu32);
LIKELM_REPLACE(vmovdqa64, vmovdqu64);
#endif
