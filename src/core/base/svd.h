// A singular value decomposition that keeps the digits of small values.
#pragma once

#include <Eigen/Core>

#include "core/base/context.h"

namespace likelm {

// a = left diag(values) right[, 0:rank]', with values in decreasing order.
struct Svd {
  Eigen::MatrixXd left;
  Eigen::VectorXd values;
  Eigen::MatrixXd right;
};

// Of a matrix with independent rows. Each value keeps its relative accuracy
// however unequally the rows and columns are scaled, as those of the factor of
// nearly collinear columns are. With `complete`, `right` goes on to span the
// null space.
Svd decompose(const Eigen::MatrixXd& a, bool complete, const Context& context);

}  // namespace likelm
