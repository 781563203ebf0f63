// A well-conditioned basis for the user's columns that keeps their order.
#pragma once

#include "core/base/matrix.h"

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

// Gaussian elimination in column order, pivoting on the entry that is largest
// given the atoms' norms. Only the first `count` columns eliminate.
Basis reduce(const SparseMatrix& columns, Index count,
             const Eigen::VectorXd& norms);

}  // namespace likelm
