#!/usr/bin/env bash
# Runs clang-tidy on a file, or on a folder's files as one unit: the bindings in
# src, or the core without its kernels in src/core. Most of its time goes on the
# headers of Eigen and Rcpp, which are then read only once. Its path analyser
# follows just the first file of a unit.
#
#   tools/tidy.sh FILE-OR-FOLDER [COMPILER FLAG...]
set -euo pipefail

mapfile -t files < <(
  find "$1" -maxdepth 2 -name '*.cpp' ! -name RcppExports.cpp \
    ! -name whole.cpp ! -path "$1/kernels/*" | sort
)
others=("${files[@]:1}")
exec clang-tidy --quiet --checks=-bugprone-suspicious-include "${files[0]}" -- \
  "${@:2}" "${others[@]/#/--include=}"
