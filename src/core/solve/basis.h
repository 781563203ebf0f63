// A well-conditioned basis for the user's columns that keeps their order.
#pragma once

#include "core/design/coding.h"

namespace likelm {

// columns = working change, with `change` upper triangular. So the first k
// working columns span the first k of the user's, whatever the rows.
//
// This is what centres: x = shift + scale z loses its shift exactly when
// earlier columns span the constant, and likewise for powers and products.
struct Basis {
  SparseMatrix working;  // in atoms; empty where a column adds nothing
  SparseMatrix change;   // each column ends with its diagonal entry
};

// A column is the basis's working columns times `change`, plus `scale` times
// its own working column. That starts with its pivot, the entry that is largest
// given the atoms' norms, and is zero at the basis's pivots.
struct Reduced {
  SparseColumn working;
  SparseColumn change;
  double scale = 1.0;  // a power of two
};

Reduced reduce(const SparseColumn& column, const Basis& basis,
               const Eigen::VectorXd& norms);

// Gaussian elimination in column order. What it leaves of a `redundant` column
// is rounding, and is dropped.
Basis make_basis(const SparseMatrix& columns, const Eigen::VectorXd& norms,
                 const std::set<Index>& redundant = {});

// The columns that earlier ones span whatever the data, as in x + g:h:x. Cells
// on different scales hide that in rounding, so it is found with no centring.
// Empty for a design without cells, in which elimination finds them itself.
std::set<Index> redundant_columns(const Design& design, const Selection& which);

}  // namespace likelm
