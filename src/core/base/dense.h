// Algebra on plain doubles, compiled once. Eigen's products, decompositions and
// safe norms cost seconds of each install, so the core uses these instead.
#pragma once

#include <Eigen/Core>
#include <cstring>
#include <optional>

#include "core/base/context.h"

namespace likelm {

using DenseRef = Eigen::Ref<const Eigen::MatrixXd>;

// x' y
double inner(const double* x, const double* y, Index count);
inline double inner(const Eigen::VectorXd& x, const Eigen::VectorXd& y) {
  return inner(x.data(), y.data(), x.size());
}

// |x|' y
double absolute_inner(const double* x, const double* y, Index count);

// y += factor x
inline void add_scaled(double factor, const double* x, Index count, double* y) {
  using Two = double __attribute__((vector_size(16)));
  for (Index i = 0; i + 1 < count; i += 2) {
    Two from;
    Two to;
    std::memcpy(&from, x + i, sizeof from);
    std::memcpy(&to, y + i, sizeof to);
    to += factor * from;
    std::memcpy(y + i, &to, sizeof to);
  }
  if (count % 2 == 1) y[count - 1] += factor * x[count - 1];
}
// For two matrices, or two vectors, of one shape.
template <class Dense>
void add_scaled(double factor, const Dense& x, Dense& y) {
  add_scaled(factor, x.data(), x.size(), y.data());
}

// a += factor x y'
void add_outer(double factor, const Eigen::VectorXd& x,
               const Eigen::VectorXd& y, Eigen::MatrixXd& a);

// |x|, even where its square is not a double.
double safe_norm(const double* x, Index count);
Eigen::VectorXd column_norms(const DenseRef& a);

// The largest |x_i|, or 0 if there is none. NaN is passed over.
double largest(const double* x, Index count);

bool all_finite(const DenseRef& a);

Eigen::MatrixXd transposed(const DenseRef& a);

// diag(factors) a
Eigen::MatrixXd scaled_rows(const double* factors, const DenseRef& a);

// The symmetric matrix with the lower triangle of `a`.
Eigen::MatrixXd symmetric(const DenseRef& a);

// a b
Eigen::MatrixXd times(const DenseRef& a, const DenseRef& b,
                      const Context& context);

// a' b
Eigen::MatrixXd cross(const DenseRef& a, const DenseRef& b,
                      const Context& context);

// a a'
Eigen::MatrixXd outer_square(const DenseRef& a, const Context& context);

// The upper triangular U with U U' = a^-1, for a symmetric `a`. There is none
// if `a` is not positive definite.
std::optional<Eigen::MatrixXd> root_of_inverse(const DenseRef& a,
                                               const Context& context);

}  // namespace likelm
