// How large columns are, for judging what rounding can do to them.
#pragma once

#include "core/design/design.h"

namespace likelm {

// For each column, the sum of |entry| times that atom's norm: its own norm, if
// nothing in it cancels.
Eigen::VectorXd magnitudes(const SparseMatrix& columns,
                           const Eigen::VectorXd& norms);

// For each column, about how far it moves when the data are rounded, over u.
// This exceeds its magnitude, since (x - shift) / scale carries the rounding of
// x: a piece P_k+1 moves by about u |x| P_k / scale_k.
Eigen::VectorXd rounding_sizes(const Design& design,
                               const SparseMatrix& columns,
                               const Eigen::VectorXd& norms);

}  // namespace likelm
