#include "core/base/svd.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/dense.h"
#include "core/base/matrix.h"

namespace likelm {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Order = std::vector<Index>;

// Convergence is quadratic, and takes about eight.
constexpr int kMostSweeps = 60;

Order unchanged(Index size) {
  Order order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// The positions of `sizes`, from the largest down.
Order decreasing(const VectorXd& sizes) {
  Order order = unchanged(sizes.size());
  std::stable_sort(order.begin(), order.end(),
                   [&sizes](Index i, Index j) { return sizes[i] > sizes[j]; });
  return order;
}

// Row i of `x` becomes row order[i].
MatrixXd with_rows_at(const Order& order, const MatrixXd& x) {
  MatrixXd moved(x.rows(), x.cols());
  for (Index j = 0; j < x.cols(); ++j) {
    for (Index i = 0; i < x.rows(); ++i) moved(order[i], j) = x(i, j);
  }
  return moved;
}

// Householder's reflection I - factor v v' of the rows from `first` down. v
// starts with 1, and is borrowed.
struct Reflection {
  Index first;
  Index count;
  const double* v;
  double factor = 0.0;
  double image;  // what it leaves of the column that it was made from

  // Clears column j of `x` below row `first`, and keeps v there.
  Reflection(MatrixXd& x, Index first, Index j)
      : first(first), count(x.rows() - first), v(&x(first, j)), image(*v) {
    double* column = &x(first, j);
    const double rest = safe_norm(column + 1, count - 1);
    if (rest > 0.0) {
      image = -std::copysign(std::hypot(*column, rest), *column);
      factor = (image - *column) / image;
      for (Index i = 1; i < count; ++i) column[i] /= *column - image;
    }
    *column = 1.0;
  }

  void apply(MatrixXd& x, Index j) const {
    double* column = &x(first, j);
    add_scaled(-factor * inner(v, column, count), v, count, column);
  }
};
using Reflections = std::vector<Reflection>;

// x = Q x, where Q is their product.
void reflect(const Reflections& all, MatrixXd& x, const Context& context) {
  for (Index j = 0; j < x.cols(); ++j) {
    context.poll(static_cast<double>(j) / static_cast<double>(x.cols()));
    for (auto each = all.rbegin(); each != all.rend(); ++each) {
      each->apply(x, j);
    }
  }
}

// x[, order] = Q lower'
struct PivotedQr {
  Reflections q;
  MatrixXd lower;
  Order order;
};

// Takes the longest column that is left at each step. Q is kept in `x`.
PivotedQr pivoted_qr(MatrixXd& x, const Context& context) {
  // A length that has shrunk this far by subtraction is measured again.
  constexpr double kLeastShare = 1e-4;
  const Index size = x.cols();
  PivotedQr found{{}, MatrixXd::Zero(size, size), unchanged(size)};
  VectorXd measured = column_norms(x);
  VectorXd lengths = measured;
  for (Index k = 0; k < size; ++k) {
    context.poll(static_cast<double>(k) / static_cast<double>(size));
    const Index longest =
        std::max_element(&lengths[k], lengths.data() + size) - lengths.data();
    if (longest != k) {
      std::swap_ranges(&x(0, k), &x(0, k) + x.rows(), &x(0, longest));
      std::swap(found.order[k], found.order[longest]);
      lengths[longest] = lengths[k];
      measured[longest] = measured[k];
    }
    const Reflection& reflection = found.q.emplace_back(x, k, k);
    for (Index i = 0; i < k; ++i) found.lower(k, i) = x(i, k);
    found.lower(k, k) = reflection.image;
    for (Index j = k + 1; j < size; ++j) {
      reflection.apply(x, j);
      const double share = x(k, j) / lengths[j];
      lengths[j] *= std::sqrt(1.0 - share * share);
      if (lengths[j] > kLeastShare * measured[j]) continue;
      lengths[j] = measured[j] = safe_norm(&x(k + 1, j), x.rows() - k - 1);
    }
  }
  return found;
}

// a = Q T Q', where T has these two diagonals.
struct Tridiagonal {
  Reflections q;
  VectorXd diagonal;
  VectorXd below;
};

// Of a symmetric matrix, in which Q is kept.
Tridiagonal tridiagonal(MatrixXd& a, const Context& context) {
  const Index size = a.cols();
  Tridiagonal found{{}, VectorXd(size), VectorXd(size - 1)};
  VectorXd w(size);
  for (Index k = 0; k + 1 < size; ++k) {
    context.poll(static_cast<double>(k) / static_cast<double>(size));
    const auto& [first, count, v, factor, image] =
        found.q.emplace_back(a, k + 1, k);
    found.below[k] = image;
    // Reflected on both sides, the rest of `a` loses v w' + w v'.
    for (Index j = 0; j < count; ++j) {
      w[j] = factor * inner(&a(first, first + j), v, count);
    }
    add_scaled(-0.5 * factor * inner(w.data(), v, count), v, count, w.data());
    for (Index j = 0; j < count; ++j) {
      add_scaled(-w[j], v, count, &a(first, first + j));
      add_scaled(-v[j], w.data(), count, &a(first, first + j));
    }
  }
  for (Index k = 0; k < size; ++k) found.diagonal[k] = a(k, k);
  return found;
}

// Rotations that leave x's columns nearly at right angles, and so spare most of
// the sweeps. They round every column by as much as the largest, so if the
// singular values are far apart there are none.
MatrixXd first_rotations(const MatrixXd& x, const Context& context) {
  constexpr double kMostRatio = 1e3;
  // Pivoting has put x's diagonal in order of size.
  const Index last = x.cols() - 1;
  if (last > 0 && std::abs(x(0, 0)) <= kMostRatio * std::abs(x(last, last))) {
    MatrixXd products = gram(ExtendedMatrix(x), Precision::kPlain, context);
    const Tridiagonal reduced = tridiagonal(products, context);
    Eigen::SelfAdjointEigenSolver<MatrixXd> squares;
    squares.computeFromTridiagonal(reduced.diagonal, reduced.below);
    const VectorXd& rising = squares.eigenvalues();
    if (squares.info() == Eigen::Success &&
        rising[last] <= kMostRatio * kMostRatio * rising[0]) {
      MatrixXd rotations = squares.eigenvectors();
      reflect(reduced.q, rotations, context);
      return rotations;
    }
  }
  return MatrixXd::Identity(x.cols(), x.cols());
}

// One-sided Jacobi: rotates each pair of x's columns to a right angle, once,
// and those of `rotations` with them. Returns whether any pair needed it.
bool sweep(MatrixXd& x, MatrixXd& rotations, const Context& context) {
  const double tolerance = std::sqrt(static_cast<double>(x.rows())) * 0x1p-52;
  const auto dot = [&x](Index i, Index j) {
    return inner(&x(0, i), &x(0, j), x.rows());
  };
  VectorXd squares(x.cols());
  for (Index i = 0; i < x.cols(); ++i) squares[i] = dot(i, i);
  bool rotated = false;
  for (Index i = 0; i < x.cols(); ++i) {
    context.poll(static_cast<double>(i) / static_cast<double>(x.cols()));
    for (Index j = i + 1; j < x.cols(); ++j) {
      const double product = dot(i, j);
      const double bound = std::sqrt(squares[i]) * std::sqrt(squares[j]);
      if (!(std::abs(product) > tolerance * bound)) continue;
      const double cot = (squares[j] - squares[i]) / (2.0 * product);
      const double tan =
          std::copysign(1.0, cot) / (std::abs(cot) + std::hypot(1.0, cot));
      const double cos = 1.0 / std::sqrt(1.0 + tan * tan);
      const Eigen::JacobiRotation<double> rotation(cos, cos * tan);
      x.applyOnTheRight(i, j, rotation);
      rotations.applyOnTheRight(i, j, rotation);
      squares[i] = std::abs(squares[i] - tan * product);
      squares[j] = std::abs(squares[j] + tan * product);
      rotated = true;
    }
  }
  return rotated;
}

// A power of two in the middle of the sizes of x's columns. Over it, their
// squares are doubles too.
double middle_size(const MatrixXd& x) {
  double least = HUGE_VAL;
  for (Index j = 0; j < x.cols(); ++j) {
    least = std::min(least, largest(&x(0, j), x.rows()));
  }
  const double most = largest(x.data(), x.size());
  return std::ldexp(1.0, std::ilogb(most) / 2 + std::ilogb(least) / 2);
}

}  // namespace

// The method of Drmac and Veselic (2008). With its rows sorted, a' P = Q T.
// Rotations J make T' J = W D with W orthogonal, so a = (P W) D (Q J)'.
Svd decompose(const MatrixXd& a, bool complete, const Context& context) {
  const Index rank = a.rows();
  Svd found{MatrixXd(rank, rank), VectorXd(rank),
            MatrixXd::Identity(a.cols(), complete ? a.cols() : rank)};
  if (rank == 0) return found;

  VectorXd sizes(a.cols());
  for (Index j = 0; j < a.cols(); ++j) sizes[j] = largest(&a(0, j), rank);
  const Order sorted = decreasing(sizes);
  MatrixXd tall(a.cols(), rank);
  for (Index i = 0; i < a.cols(); ++i) {
    for (Index j = 0; j < rank; ++j) tall(i, j) = a(j, sorted[i]);
  }
  const double unit = middle_size(tall);
  Column(tall.data(), tall.size()) /= unit;

  const PivotedQr qr = pivoted_qr(tall, context);
  MatrixXd rotations = first_rotations(qr.lower, context);
  MatrixXd x =
      product(ExtendedMatrix(qr.lower), ExtendedMatrix(rotations), context)
          .hi();
  for (int i = 0; i < kMostSweeps && sweep(x, rotations, context); ++i) {
  }

  const VectorXd norms = column_norms(x);
  const Order largest_first = decreasing(norms);
  for (Index k = 0; k < rank; ++k) {
    const Index j = largest_first[k];
    found.values[k] = norms[j] * unit;
    for (Index i = 0; i < rank; ++i) {
      found.left(qr.order[i], k) = x(i, j) / norms[j];
      found.right(i, k) = rotations(i, j);
    }
  }
  reflect(qr.q, found.right, context);
  found.right = with_rows_at(sorted, found.right);
  return found;
}

}  // namespace likelm
