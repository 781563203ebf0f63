#!/usr/bin/env bash
# Cross-compiles the core for Windows, and runs tools/battery.cpp under Wine.
# Needs Debian's wine and wine64, and a MinGW compiler: by default, that of
# g++-mingw-w64-x86-64-posix. conda-forge's gxx_impl_win-64 has a later one.
#
#   tools/test-windows.sh [COMPILER...]
#
# Everything goes to out/windows.
set -euo pipefail
cd "$(dirname "$0")/.."
room=$PWD/out/windows
mkdir -p "$room"
export WINEPREFIX=$room/wine WINEDEBUG=-all

# Those of R for Windows, but for the level of optimisation.
read -ra flags <<<"-std=gnu++17 -Wall -mfpmath=sse -msse2 -mstackrealign \
  -pthread -Isrc -DNDEBUG -DEIGEN_DONT_PARALLELIZE \
  $(Rscript tools/includes.R | tr '\n' ' ')"

# The stack is aligned to 16 bytes only: see src/core/kernels/prelude.h.
refuse_aligned_moves() {
  local listing
  listing=$("$("$compiler" -print-prog-name=objdump)" -d "$@")
  grep -q '%zmm' <<<"$listing" || {
    echo "The vector kernels were not compiled."
    return 1
  }
  if grep -E 'vmov(ap[sd]|dqa|nt).*(%[yz]mm.*\(|\(.*%[yz]mm)' <<<"$listing"; then
    echo "These moves need more alignment than the stack has."
    return 1
  fi
}

# Some compilers never write one, so the check is also given some of each kind.
aligned_moves='void aligned_moves() {
  __asm__("vmovapd %ymm0, (%rsp); vmovaps 32(%rsp), %ymm0");
  __asm__("vmovdqa %ymm0, (%rsp); vmovdqa32 (%rsp), %zmm0{%k1}");
  __asm__("vmovdqa64 %zmm0, 64(%rsp,%rax,8)");
}'

(($#)) || set -- x86_64-w64-mingw32-g++-posix
for compiler; do
  "$compiler" "${flags[@]}" -include core/kernels/prelude.h -c -x c++ - \
    -o "$room/moves.o" <<<"$aligned_moves"
  refuse_aligned_moves "$room/moves.o"
  grep '"core/' src/whole.cpp >"$room/core.cpp"
  "$compiler" "${flags[@]}" -O2 -c "$room/core.cpp" -o "$room/core.o"
  "$compiler" "${flags[@]}" -O2 -c tools/battery.cpp -o "$room/battery.o"
  # Unoptimised, as in a debugging build, every vector goes through the stack.
  for level in -O2 -O0; do
    echo "== $("$compiler" --version | sed -n 1p), kernels at $level"
    kernels=()
    for source in src/core/kernels/*.cpp; do
      kernels+=("$room/$(basename "$source" .cpp).o")
      "$compiler" "${flags[@]}" $level -c "$source" -o "${kernels[-1]}"
    done
    refuse_aligned_moves "${kernels[@]}"
    "$compiler" -static -pthread "$room"/{core,battery}.o "${kernels[@]}" \
      -o "$room/battery.exe"
    wine "$room/battery.exe"
  done
done
