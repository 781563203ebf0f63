// The space that the rows span, for a prior on more columns than there are
// rows.
//
// Under the prior w = L u (see spectrum.h) a row x meets u as the vector L' x.
// With Q an orthonormal basis of those vectors, the data depend on u through
// Q' u alone, so the fit is one to the few columns X L Q. The rest of u keeps
// its prior. The flat columns are taken out of X first, which changes only what
// their own coefficients mean.
#pragma once

#include "core/base/dense.h"

namespace likelm {

// Rows, as far as the prior concerns them.
struct ShrunkRows {
  DenseRef x;
  std::vector<Index> columns;  // those of x that have the prior
  Eigen::VectorXd root;        // the diagonal of L
  DenseRef flat;  // rows by a basis of the flat columns, orthonormal in the fit
};

struct Span {
  Eigen::MatrixXd along;  // L' X' A flat: what the flat columns explain
  Eigen::MatrixXd basis;  // Q
};

struct Projected {
  Eigen::MatrixXd coordinates;  // rows by the columns of Q
  Eigen::VectorXd beyond;       // each row's squared norm outside the span
};

struct Spanned {
  Span span;
  Eigen::MatrixXd coordinates;
  // By how much the rounding of x can grow in the weakest direction.
  double growth;
};

// A row adds no direction if what the others leave of it is within the rounding
// of every column.
Spanned span_of(const ShrunkRows& rows, const Eigen::VectorXd& weights,
                const Context& context);

Projected project(const ShrunkRows& rows, const DenseRef& along,
                  const DenseRef& basis, const Context& context);

}  // namespace likelm
