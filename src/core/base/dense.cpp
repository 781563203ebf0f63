#include "core/base/dense.h"

#include <algorithm>
#include <cmath>

#include "core/base/matrix.h"

namespace likelm {

using Eigen::MatrixXd;

double inner(const double* x, const double* y, Index count) {
  return (ConstColumn(x, count) * ConstColumn(y, count)).sum();
}

double absolute_inner(const double* x, const double* y, Index count) {
  return (ConstColumn(x, count).abs() * ConstColumn(y, count)).sum();
}

void add_outer(double factor, const Eigen::VectorXd& x,
               const Eigen::VectorXd& y, MatrixXd& a) {
  for (Index j = 0; j < y.size(); ++j) {
    add_scaled(factor * y[j], x.data(), x.size(), a.data() + j * a.rows());
  }
}

double safe_norm(const double* x, Index count) {
  // Above this, squares that underflow are far below the sum's rounding.
  constexpr double kLeastSquare = 0x1p-900;
  const double square = inner(x, x, count);
  if (std::isnan(square)) return square;
  if (square >= kLeastSquare && std::isfinite(square)) return std::sqrt(square);
  const double unit = std::isinf(square) ? 0x1p-600 : 0x1p600;
  double sum = 0.0;
  for (Index i = 0; i < count; ++i) sum += (x[i] * unit) * (x[i] * unit);
  return std::sqrt(sum) / unit;
}

Eigen::VectorXd column_norms(const DenseRef& a) {
  Eigen::VectorXd norms(a.cols());
  for (Index j = 0; j < a.cols(); ++j) {
    norms[j] = safe_norm(a.data() + j * a.outerStride(), a.rows());
  }
  return norms;
}

double largest(const double* x, Index count) {
  double most = 0.0;
  for (Index i = 0; i < count; ++i) most = std::max(most, std::abs(x[i]));
  return most;
}

bool all_finite(const DenseRef& a) {
  for (Index j = 0; j < a.cols(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) {
      if (!std::isfinite(a(i, j))) return false;
    }
  }
  return true;
}

MatrixXd transposed(const DenseRef& a) {
  MatrixXd result(a.cols(), a.rows());
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.cols(); ++j) result(j, i) = a(i, j);
  }
  return result;
}

MatrixXd scaled_rows(const double* factors, const DenseRef& a) {
  MatrixXd result(a.rows(), a.cols());
  for (Index j = 0; j < a.cols(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) result(i, j) = factors[i] * a(i, j);
  }
  return result;
}

MatrixXd symmetric(const DenseRef& a) {
  MatrixXd result(a.cols(), a.cols());
  for (Index j = 0; j < a.cols(); ++j) {
    for (Index i = j; i < a.cols(); ++i) result(i, j) = result(j, i) = a(i, j);
  }
  return result;
}

MatrixXd times(const DenseRef& a, const DenseRef& b, const Context& context) {
  return product(ExtendedMatrix(a), ExtendedMatrix(b), Precision::kPlain,
                 context)
      .hi();
}

MatrixXd cross(const DenseRef& a, const DenseRef& b, const Context& context) {
  return cross(ExtendedMatrix(a), ExtendedMatrix(b), Precision::kPlain, context)
      .hi();
}

MatrixXd outer_square(const DenseRef& a, const Context& context) {
  return gram(ExtendedMatrix(transposed(a)), Precision::kPlain, context);
}

// U is the inverse of Cholesky's factor R, which has R' R = a.
std::optional<MatrixXd> root_of_inverse(const DenseRef& a,
                                        const Context& context) {
  ExtendedMatrix upper(a.cols(), a.cols());
  ExtendedMatrix identity(a.cols(), a.cols());
  for (Index j = 0; j < a.cols(); ++j) {
    double* column = upper.out(0, j).hi;
    for (Index i = 0; i < j; ++i) {
      const double* earlier = upper.in(0, i).hi;
      column[i] = (a(j, i) - inner(earlier, column, i)) / earlier[i];
    }
    const double square = a(j, j) - inner(column, column, j);
    if (square <= 0.0) return std::nullopt;
    column[j] = std::sqrt(square);
    identity.set(j, j, extend(1.0));
  }
  return MatrixXd(
      divide(std::move(identity), upper, Precision::kPlain, context).hi());
}

}  // namespace likelm
