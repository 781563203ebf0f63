// A well-conditioned basis for the user's columns that keeps their order.
#pragma once

#include "core/base/big.h"
#include "core/design/coding.h"

namespace likelm {

// columns = working change, with `change` upper triangular. So the first k
// working columns span the first k of the user's, whatever the rows.
//
// This is what centres: x = shift + scale z loses its shift exactly when
// earlier columns span the constant, and likewise for powers and products.
template <class Number>
struct BasisOf {
  ColumnsOf<Number> working;  // in atoms; empty where a column adds nothing
  ColumnsOf<Number> change;   // each column ends with its diagonal entry
};
using Basis = BasisOf<Extended>;

// A column is the basis's working columns times `change`, plus `scale` times
// its own working column. That starts with its pivot, the entry that is largest
// given the atoms' norms, and is zero at the basis's pivots.
template <class Number>
struct ReducedOf {
  ColumnOf<Number> working;
  ColumnOf<Number> change;
  double scale = 1.0;  // a power of two
};
using Reduced = ReducedOf<Extended>;

template <class Number>
ReducedOf<Number> reduce(const ColumnOf<Number>& column,
                         const BasisOf<Number>& basis,
                         const Eigen::VectorXd& norms);

// Gaussian elimination in column order. What it leaves of a `redundant` column
// is rounding, and is dropped.
template <class Number>
BasisOf<Number> make_basis(const ColumnsOf<Number>& columns,
                           const Eigen::VectorXd& norms,
                           const std::set<Index>& redundant = {});

// The columns that earlier ones span whatever the data, as in x + g:h:x. Cells
// on different scales hide that in rounding, so it is found with no centring.
// Empty for a design without cells, in which elimination finds them itself.
std::set<Index> redundant_columns(const Design& design, const Selection& which);

}  // namespace likelm
