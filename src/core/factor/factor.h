// The least-squares problem of some columns, solved from moments.
//
// With atoms A, the user's columns are X = A B U (see Basis), and
// sqrt(W) A B = Q R with Q orthonormal. So X' W X = root' root for the
// triangular root = R U, and the fit's *effects* Q' sqrt(W) t are independent,
// each with the noise's variance. A *map* is a matrix with a row for each atom:
// a row's atoms times it give that row's values.
#pragma once

#include "core/design/coding.h"
#include "core/factor/basis.h"
#include "core/factor/cholesky.h"

namespace likelm {

// Two more columns follow the model's: the target and the constant.
struct Factor {
  Basis basis;
  WideMatrix upper;           // R
  Eigen::VectorXd tolerance;  // see Cholesky
  WideMatrix solution;        // the working target's coefficients on A B
  Index atoms = 0;
  Precision precision = Precision::kWide;
  // By how much rounding in the moments can grow in any variance.
  double inflation = 1.0;
  // Whether plain moments were enough. Only wide ones can show aliasing.
  bool reliable = true;
  // The precision that the residuals need, to refine the solution with.
  Precision refinement = Precision::kWide;

  Index columns() const { return upper.cols() - 2; }
  Index target() const { return columns(); }
  Index constant() const { return columns() + 1; }
  bool aliased(Index j) const { return upper(j, j).hi == 0.0; }
  std::vector<Index> kept() const;
  // The user's target over the working one.
  double target_scale() const { return basis.change[target()].back().value.hi; }
};

Factor factorize(const Design& design, const Moments& moments,
                 const Selection& which, const Context& context);

// One step of iterative refinement, given A' W r for the solution's residuals.
void refine(Factor& factor, const WideMatrix& gradient);

}  // namespace likelm
