#!/usr/bin/env bash
# Builds the package with sanitizers and runs its tests. Linux and g++ only.
#
#   tools/sanitize.sh [address] [thread]      both by default
#
# address  AddressSanitizer and UBSan
# thread   ThreadSanitizer, on the tests whose data is large enough for threads.
#          It cannot follow R out of a signal handler, as other tests make R go.
#
# Both turn on the assertions of Eigen and of the standard library.
# FILTER=regex chooses among the test files. Builds and reports go to
# out/sanitize. Any report fails the run, even one from a child process.
set -euo pipefail
cd "$(dirname "$0")/.."

build() {
  local flags=$1
  rm -rf "$room"
  mkdir -p "$room/library" "$room/likelm" "$room/reports"
  tar -c --exclude='*.o' --exclude='*.so' DESCRIPTION NAMESPACE R data src |
    tar -x -C "$room/likelm"
  cat >"$room/Makevars" <<END
CXX17 = ${CXX:-g++} $flags
CXX17FLAGS = -O1 -g1 -fno-omit-frame-pointer -Wno-ignored-attributes \\
  -UNDEBUG -D_GLIBCXX_ASSERTIONS
END
  R_MAKEVARS_USER="$room/Makevars" MAKEFLAGS="-j${JOBS:-2}" R CMD INSTALL \
    --no-docs --no-test-load --no-staged-install \
    --library="$room/library" "$room/likelm"
}

# R itself is not instrumented, so the runtime is preloaded, and libstdc++ with
# it so that it sees exceptions. The runtimes need fixed addresses to be free,
# and cannot follow the threads of BLAS or OpenMP.
run_tests() {
  local runtime=$1 filter=$2 log="log_path=$room/reports/report" status=0
  R_LIBS="$room/library${R_LIBS:+:$R_LIBS}" NOT_CRAN=true \
    OPENBLAS_NUM_THREADS=1 OMP_THREAD_LIMIT=1 \
    ASAN_OPTIONS="$log:detect_leaks=0:allocator_may_return_null=1" \
    UBSAN_OPTIONS="$log:print_stacktrace=1" \
    TSAN_OPTIONS="$log:die_after_fork=0" \
    setarch -R R CMD env \
    "LD_PRELOAD=$(g++ -print-file-name="$runtime"):libstdc++.so.6" \
    "$(R RHOME)/bin/exec/R" --no-echo --no-restore --file=tools/test.R \
    --args "${FILTER:-$filter}" || status=$?
  if compgen -G "$room/reports/*" >/dev/null; then
    cat "$room"/reports/*
    status=1
  fi
  return $status
}

threaded=(
  data-kept fit-descent fit-many fit-matrix fit-ridge model-sandwich
  package-accuracy package-engine predict-density select-cross-validate
)
for name in "${threaded[@]}"; do
  test -f "tests/testthat/test-$name.R" || { echo "No test $name." >&2; exit 2; }
done

(($#)) || set -- address thread
for kind; do
  room=$PWD/out/sanitize/$kind
  case $kind in
  address)
    build "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
    run_tests libasan.so .
    ;;
  thread)
    build -fsanitize=thread
    run_tests libtsan.so "^($(IFS='|' && echo "${threaded[*]}"))$"
    ;;
  *)
    echo "There is no sanitizer '$kind'. Choose address or thread." >&2
    exit 2
    ;;
  esac
done
