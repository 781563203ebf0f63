#!/usr/bin/env bash
# Cross-compiles the C++ for aarch64, and runs the tests on Debian's arm64 R
# under qemu. Needs Debian, with g++-aarch64-linux-gnu and qemu-user.
#
#   tools/test-arm.sh LIBRARY       where likelm is installed for this machine
#
# FILTER=regex chooses among the test files. Everything goes to out/arm.
set -euo pipefail
cd "$(dirname "$0")/.."
room=$PWD/out/arm
root=$room/root

# Unpacks R and its packages. Nothing is installed, so this needs no rights.
fetch_r() {
  mkdir -p "$room"/apt/{lists,archives}/partial
  touch "$room/apt/status"
  local apt=(
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o APT::Sandbox::User="$(id -un)" -o Dir::State="$room/apt"
    -o Dir::State::status="$room/apt/status" -o Dir::Cache="$room/apt"
  )
  "${apt[@]}" update
  "${apt[@]}" install --download-only -y --no-install-recommends r-base-core \
    r-cran-{rcpp,testthat,withr,gmp,numderiv,mass,matrix,data.table}
  for archive in "$room"/apt/archives/*.deb; do dpkg -x "$archive" "$root"; done
}

# R code and data are the same on both machines, so only the C++ is built again.
build() {
  local library=../library/likelm/libs/likelm.so
  rm -rf "$room/src" "$room/library"
  mkdir -p "$room/library"
  cp -r "$1/likelm" "$room/library"
  tar -c --exclude='*.o' --exclude='*.so' src | tar -x -C "$room"
  make -s -C "$room/src" -j"${JOBS:-2}" -f Makevars -f - "$library" <<END
CXX = aarch64-linux-gnu-g++
CXXFLAGS = -std=c++17 -O2 -Wall -Wno-psabi -fpic -DNDEBUG \$(PKG_CPPFLAGS) \
  $(Rscript tools/includes.R | tr '\n' ' ')
$library: \$(OBJECTS) FORCE
	\$(CXX) -shared -o \$@ \$(OBJECTS) \$(PKG_LIBS)
FORCE:
END
}

[[ -d $root ]] || fetch_r
build "$1"

# qemu looks for each absolute path under $root first. It cannot follow R into
# a child process, so the tests that start one skip, as they do on CRAN.
libs=/usr/lib/aarch64-linux-gnu
env NOT_CRAN=false R_HOME=/usr/lib/R R_SHARE_DIR=/usr/share/R/share \
  R_LIBS="$room/library" R_LIBS_SITE="$root/usr/lib/R/site-library" \
  R_ENVIRON=/dev/null qemu-aarch64 -L "$root" \
  -E LD_LIBRARY_PATH="/usr/lib/R/lib:$libs/blas:$libs/lapack" \
  "$root/usr/lib/R/bin/exec/R" --no-echo --no-restore --file=tools/test.R \
  --args "${FILTER:-.}"
