#include "core/base/svd.h"

#include <Eigen/Eigenvalues>
#include <Eigen/Jacobi>
#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/matrix.h"

namespace likelm {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Permutation = Eigen::PermutationMatrix<Eigen::Dynamic>;

// Convergence is quadratic, and takes about eight.
constexpr int kMostSweeps = 60;

// The permutation that puts columns in order of decreasing `sizes`.
Permutation decreasing(const VectorXd& sizes) {
  Permutation order(sizes.size());
  int* first = order.indices().data();
  std::iota(first, first + sizes.size(), 0);
  std::stable_sort(first, first + sizes.size(),
                   [&sizes](int i, int j) { return sizes[i] > sizes[j]; });
  return order;
}

// x = Q x, for the Householder reflections that Eigen keeps below the diagonal
// of `packed`.
void reflect(const Eigen::Ref<const MatrixXd>& packed, const VectorXd& factors,
             Eigen::Ref<MatrixXd> x) {
  VectorXd scratch(x.cols());
  for (Index k = factors.size() - 1; k >= 0; --k) {
    x.bottomRows(x.rows() - k)
        .applyHouseholderOnTheLeft(packed.col(k).tail(x.rows() - k - 1),
                                   factors[k], scratch.data());
  }
}

// Rotations that leave x's columns nearly at right angles, and so spare most of
// the sweeps. They round every column by as much as the largest, so if the
// singular values are far apart there are none.
MatrixXd first_rotations(const MatrixXd& x, const Context& context) {
  constexpr double kMostRatio = 1e3;
  const auto pivots = x.diagonal().cwiseAbs();
  if (x.cols() > 1 && pivots.maxCoeff() <= kMostRatio * pivots.minCoeff()) {
    // Eigen's symmetric reduction compiles with a warning; this one is general.
    const Eigen::HessenbergDecomposition<MatrixXd> reduced(
        gram(ExtendedMatrix(x), Precision::kPlain, context));
    Eigen::SelfAdjointEigenSolver<MatrixXd> squares;
    squares.computeFromTridiagonal(reduced.packedMatrix().diagonal(),
                                   reduced.packedMatrix().diagonal(-1));
    const VectorXd& values = squares.eigenvalues();
    if (values.maxCoeff() <= kMostRatio * kMostRatio * values.minCoeff()) {
      MatrixXd rotations = squares.eigenvectors();
      reflect(reduced.packedMatrix().bottomRows(x.cols() - 1),
              reduced.householderCoefficients(),
              rotations.bottomRows(x.cols() - 1));
      return rotations;
    }
  }
  return MatrixXd::Identity(x.cols(), x.cols());
}

// One-sided Jacobi: rotates each pair of x's columns to a right angle, once,
// and those of `rotations` with them. Returns whether any pair needed it.
bool sweep(MatrixXd& x, MatrixXd& rotations, const Context& context) {
  const double tolerance = std::sqrt(static_cast<double>(x.rows())) * 0x1p-52;
  VectorXd squares = x.colwise().squaredNorm();
  bool rotated = false;
  for (Index i = 0; i < x.cols(); ++i) {
    context.poll(static_cast<double>(i) / static_cast<double>(x.cols()));
    for (Index j = i + 1; j < x.cols(); ++j) {
      const double product = x.col(i).dot(x.col(j));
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

}  // namespace

// The method of Drmac and Veselic (2008). With its rows sorted, a' P = Q T.
// Rotations J make T' J = W D with W orthogonal, so a = (P W) D (Q J)'.
Svd decompose(const MatrixXd& a, bool complete, const Context& context) {
  const Index rank = a.rows();
  const Index kept = complete ? a.cols() : rank;
  Svd found{{}, {}, MatrixXd::Identity(a.cols(), kept)};
  if (rank == 0) return found;

  // Centres the range of the sizes, so that their squares are doubles too.
  const VectorXd row_sizes = a.cwiseAbs().rowwise().maxCoeff();
  const double unit = std::ldexp(1.0, std::ilogb(row_sizes.maxCoeff()) / 2 +
                                          std::ilogb(row_sizes.minCoeff()) / 2);
  const Permutation sorted = decreasing(a.cwiseAbs().colwise().maxCoeff());
  const Eigen::ColPivHouseholderQR<MatrixXd> qr((a * sorted).transpose() /
                                                unit);
  MatrixXd x =
      qr.matrixQR().topRows(rank).triangularView<Eigen::Upper>().transpose();
  MatrixXd rotations = first_rotations(x, context);
  x = product(ExtendedMatrix(x), ExtendedMatrix(rotations), context).hi();
  for (int i = 0; i < kMostSweeps && sweep(x, rotations, context); ++i) {
  }
  const Permutation largest_first = decreasing(x.colwise().norm());
  x = x * largest_first;
  const VectorXd norms = x.colwise().norm();

  found.values = norms * unit;
  found.left = qr.colsPermutation() * (x * norms.cwiseInverse().asDiagonal());
  found.right.topLeftCorner(rank, rank) = rotations * largest_first;
  reflect(qr.matrixQR(), qr.hCoeffs(), found.right);
  found.right = sorted * found.right;
  return found;
}

}  // namespace likelm
