// A Cholesky factor in column order that steps over aliased columns.
#pragma once

#include "core/moments/moments.h"

namespace likelm {

struct Cholesky {
  // R, with R' R = B' (Z' A Z) B for working columns B. An aliased column's row
  // is zero, and its column holds its projection on the earlier ones.
  ExtendedMatrix upper;
  // For each column, the residual norm up to which it counts as aliased.
  Eigen::VectorXd tolerance;
};

// Column j is aliased when earlier columns explain it to within the rounding of
// the data: its residual norm is at most 64 u (s_j + sum |c_k| s_k), where c
// are its coefficients on the kept columns and s is `sizes`.
constexpr double kAliasing = 64.0 * 0x1p-53;

Cholesky cholesky(const Moments& moments, const SparseMatrix& working,
                  const Eigen::VectorXd& sizes, const Context& context);

// R^-1 x and R^-T x in doubles, on the leading x.size() columns, with zeros at
// the aliased ones.
Eigen::VectorXd solve(const ExtendedMatrix& upper, Eigen::VectorXd x);
Eigen::VectorXd solve_transposed(const ExtendedMatrix& upper,
                                 Eigen::VectorXd x);

}  // namespace likelm
