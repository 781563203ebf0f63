#include "core/model/likelihood.h"

#include "core/base/dense.h"

namespace likelm {
namespace {

constexpr double kLogTwoPi = 1.8378770664093454836;

ExtendedMatrix over(ExtendedMatrix matrix, double sigma,
                    const Context& context) {
  const Extended factor = extend(1.0) / extend(sigma);
  for (Index j = 0; j < matrix.cols(); ++j) {
    context.kernels.extended.scale(factor.hi, factor.lo, padded(matrix.rows()),
                                   matrix.out(0, j));
  }
  return matrix;
}

}  // namespace

Eigen::VectorXd Likelihood::residual_norms(
    const Eigen::Ref<const Eigen::MatrixXd>& steps,
    const Context& context) const {
  // Transposed, the many steps lie along the kernels' vectors.
  const ExtendedMatrix moved =
      product(ExtendedMatrix(transposed(steps)), root.transposed(), context);
  Eigen::VectorXd norms = column_norms(transposed(moved.hi()));
  for (Index k = 0; k < norms.size(); ++k) {
    norms[k] = std::hypot(residual_norm, norms[k]);
  }
  return norms;
}

double log_likelihood(double norm, double sigma, double count,
                      double log_weight) {
  if (!(sigma > 0.0)) return norm == 0.0 ? HUGE_VAL : -HUGE_VAL;
  const double z = norm / sigma;
  return 0.5 * (log_weight - count * kLogTwoPi - z * z) -
         count * std::log(sigma);
}

Eigen::VectorXd Likelihood::gradient(const ExtendedMatrix& step, double sigma,
                                     const Context& context) const {
  // X' A r / sigma^2 = -root' root step / sigma^2, and (RSS / sigma^2 - n) /
  // sigma.
  const ExtendedMatrix unit = over(root, sigma, context);
  const ExtendedMatrix pull =
      product(unit.transposed(), product(unit, step, context), context);
  const double z = residual_norms(step.hi(), context)[0] / sigma;
  Eigen::VectorXd result(root.cols() + 1);
  for (Index j = 0; j < root.cols(); ++j) result[j] = 0.0 - pull(j).hi;
  result[root.cols()] = (z * z - count) / sigma;
  return result;
}

Eigen::MatrixXd Likelihood::hessian(const ExtendedMatrix& step, double sigma,
                                    const Context& context) const {
  const Index p = root.cols();
  const Eigen::VectorXd slope = gradient(step, sigma, context);
  Eigen::MatrixXd result = -information(sigma, context);
  // -2 X' A r / sigma^3, and n / sigma^2 - 3 RSS / sigma^4.
  for (Index j = 0; j < p; ++j) {
    result(j, p) = result(p, j) = 0.0 - 2.0 / sigma * slope[j];
  }
  result(p, p) -= 3.0 * slope[p] / sigma;
  return result;
}

Eigen::MatrixXd Likelihood::information(double sigma,
                                        const Context& context) const {
  const Index p = root.cols();
  const ExtendedMatrix unit = over(root, sigma, context);
  Eigen::MatrixXd result = Eigen::MatrixXd::Zero(p + 1, p + 1);
  result.topLeftCorner(p, p) = gram(unit, Precision::kExtended, context);
  result(p, p) = 2.0 * count / sigma / sigma;
  return result;
}

}  // namespace likelm
