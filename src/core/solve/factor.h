// Some columns of the model matrix, factorized from moments. It holds nothing
// of a response, so any number of them can share it.
//
// With atoms Z and weights A, the user's columns are X = Z B U (see Basis), and
// sqrt(A) Z B = Q R with Q orthonormal. So X' A X = root' root for the
// triangular root = R U.
#pragma once

#include "core/solve/basis.h"
#include "core/solve/cholesky.h"

namespace likelm {

// Thrown when columns cancel by more than even big numbers hold.
struct TooFarApart : std::range_error {
  TooFarApart() : std::range_error("the groups' scales are too far apart") {}
};

struct Factor {
  Basis basis;
  ExtendedMatrix upper;       // R
  Eigen::VectorXd sizes;      // of the working columns' rounding; see Cholesky
  Eigen::VectorXd tolerance;  // see Cholesky
  Index atoms = 0;
  Precision precision = Precision::kExtended;
  // By how much rounding in the moments can grow in any variance.
  double inflation = 1.0;
  // Column k gives the user's coefficient k from those on the working columns.
  // Empty unless solving with U would lose the digits; see factorize().
  SparseMatrix to_user;

  Index columns() const { return upper.cols(); }
  bool aliased(Index j) const { return upper(j, j).hi == 0.0; }
  std::vector<Index> kept() const;
};

// Columns that mix cells on different scales, as x^5 and g:x^5 do, can agree to
// any number of digits. B and U^-1 are then found in big numbers. Both can be
// rounded afterwards: a row of U^-1 is as large as its coefficient's standard
// error, to within the condition of R.
Factor factorize(const Design& design, const Moments& moments,
                 const Selection& which, const Context& context);

// The coefficients of aliased working column j on the earlier kept ones.
ExtendedMatrix projection(const Factor& factor, Index j,
                          const Context& context);

// R^-1 rest, with zeros at the aliased columns.
ExtendedMatrix back_substitute(const Factor& factor, ExtendedMatrix rest,
                               const Context& context);

}  // namespace likelm
