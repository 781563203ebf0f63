#include "core/noise/maximize.h"

#include <Eigen/Cholesky>
#include <algorithm>

#include "core/noise/pass.h"

namespace likelm::noise {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Cholesky = Eigen::LLT<MatrixXd>;

constexpr int kMostIterations = 200;
constexpr int kMostHalvings = 40;
// An inflation of variances up to this moves no standard error by 0.1%.
constexpr double kNegligible = 2e-3;

// The criterion at some theta, with the mean at its best there.
struct Profile {
  Point point;
  double value = -HUGE_VAL;
  VectorXd gradient;
  MatrixXd curvature;  // minus the Hessian, or an estimate of that
  MatrixXd drift;      // the derivative of the best step
  // How far from orthonormal the columns were that the sums are along.
  double skew = 0.0;
  Sums sums;
};

// The inverse of the upper triangular factor.
MatrixXd inverse_root(const Cholesky& factor) {
  return factor.matrixU().solve(
      MatrixXd::Identity(factor.rows(), factor.rows()));
}

// Each P_j as one column.
Eigen::Map<const MatrixXd> flattened(const MatrixXd& slopes, Index q) {
  return {slopes.data(), slopes.size() / q, q};
}

// The sum of theta_j P_j.
MatrixXd combined(const MatrixXd& slopes, const VectorXd& theta) {
  const VectorXd sum = flattened(slopes, theta.size()) * theta;
  return Eigen::Map<const MatrixXd>(sum.data(), slopes.rows(), slopes.rows());
}

// Along orthonormal columns, I - tr(Q_jk) + tr(P_j P_k) / 2.
MatrixXd restricted_information(const Information& sums) {
  const auto slopes = flattened(sums.slopes, sums.expected.rows());
  return sums.expected - sums.traces + 0.5 * slopes.transpose() * slopes;
}

// Newton's step, turned towards the gradient where the curvature is not
// positive, and no longer than 1.
VectorXd ascent(const Profile& at) {
  MatrixXd curvature = at.curvature;
  double ridge = 1e-8 * curvature.cwiseAbs().maxCoeff() + 1e-300;
  Cholesky factor(curvature);
  for (; factor.info() != Eigen::Success; ridge *= 4.0) {
    curvature.diagonal().array() += ridge;
    factor.compute(curvature);
  }
  const VectorXd step = factor.solve(at.gradient);
  return step / std::max(step.norm(), 1.0);
}

// The BFGS update. REML's exact curvature would need every second derivative
// of X' V^-1 X.
MatrixXd secant_curvature(const Profile& from, const Profile& to) {
  const VectorXd step = to.point.theta - from.point.theta;
  const VectorXd fall = from.gradient - to.gradient;
  const VectorXd expected = from.curvature * step;
  if (!(fall.dot(step) > 0.0 && expected.dot(step) > 0.0)) return to.curvature;
  return from.curvature + fall * fall.transpose() / fall.dot(step) -
         expected * expected.transpose() / expected.dot(step);
}

class Search {
 public:
  // The criterion has this `share` of REML's term: 0 for ML.
  Search(const Problem& problem, double share, const Limits& limits,
         const Context& context)
      : problem_(problem),
        share_(share),
        restricted_(share > 0.0),
        limits_(limits),
        context_(context),
        rows_(static_cast<double>(problem.rows())),
        // The last step is taken too, so the error is far less than this.
        tolerance_(std::clamp(1e-8 * rows_, 1e-7, 1e-3)) {}

  Maximum run(const Point& start) {
    at_ = profile(start);
    VectorXd step = VectorXd::Zero(start.theta.size());
    for (int i = 0; i < kMostIterations && std::isfinite(at_.value); ++i) {
      if (at_.sums.derivatives.least_log_sd < limits_.floor) break;
      step = ascent(at_);
      // Towards the edge of a correlation's range, steps shrink but gains
      // don't.
      const bool close = step.norm() * limits_.reach <= tolerance_ &&
                         step.dot(at_.gradient) <= tolerance_ * rows_;
      if (close && at_.skew <= tolerance_) return finish(step);
      if (!advance(step)) break;
    }
    return {at_.point, at_.value, false, step};
  }

  // At the last point that was tried.
  const Sums& sums() const { return at_.sums; }

 private:
  Point moved(const VectorXd& step) const {
    return {at_.point.theta + step, at_.point.step + at_.drift * step,
            at_.point.root};
  }

  bool advance(VectorXd step) {
    const double rounding = 1e-13 * (std::abs(at_.value) + rows_);
    for (int i = 0; i < kMostHalvings; ++i, step /= 2.0) {
      Profile next = profile(moved(step));
      if (!(next.value >= at_.value - rounding)) continue;
      if (restricted_) next.curvature = secant_curvature(at_, next);
      at_ = std::move(next);
      return true;
    }
    return false;
  }

  // So small a step needs no pass of its own.
  Maximum finish(const VectorXd& step) const {
    Maximum found{moved(step), at_.value + 0.5 * at_.gradient.dot(step), true,
                  step};
    if (restricted_) {
      MatrixXd precision = combined(at_.sums.information.slopes, step);
      precision.diagonal().array() += 1.0;
      found.point.root *= inverse_root(Cholesky(precision));
    }
    return found;
  }

  // The derivatives in theta are right to first order in the mean's distance
  // from its best. So if that was far, they are taken again.
  Profile profile(const Point& point, bool again = true) const {
    const Index p = problem_.coefficients();
    const Index q = problem_.parameters();
    Profile found;
    found.sums = add_up(problem_, point, restricted_, context_);
    const Derivatives& sums = found.sums.derivatives;
    const MatrixXd precision = sums.curvature.topLeftCorner(p, p);
    const Cholesky factor(precision);
    if (!std::isfinite(sums.value + sums.curvature.sum()) ||
        factor.info() != Eigen::Success) {
      return found;
    }
    const MatrixXd root = inverse_root(factor);
    const VectorXd pull = root.transpose() * sums.gradient.head(p);
    const MatrixXd mixed =
        root.transpose() * sums.curvature.topRightCorner(p, q);
    found.point = {point.theta, point.step, point.root * root};
    found.point.step += found.point.root * pull;
    if (again && pull.squaredNorm() > 1e-4 * rows_) {
      return profile(found.point, false);
    }

    found.value = sums.value + 0.5 * pull.squaredNorm();
    found.gradient = sums.gradient.tail(q) - mixed.transpose() * pull;
    found.curvature =
        sums.curvature.bottomRightCorner(q, q) - mixed.transpose() * mixed;
    found.drift = -found.point.root * mixed;
    if (!restricted_) return found;

    // REML adds -log det(U' V^-1 U) / 2.
    const Information& information = found.sums.information;
    const MatrixXd covariance = root * root.transpose();
    found.value += share_ * found.point.root.diagonal().array().log().sum();
    found.gradient -= 0.5 * share_ *
                      flattened(information.slopes, q).transpose() *
                      Eigen::Map<const VectorXd>(covariance.data(), p * p);
    found.curvature = restricted_information(information);
    if (p > 0) {
      found.skew = (precision - MatrixXd::Identity(p, p)).cwiseAbs().maxCoeff();
    }
    return found;
  }

  const Problem& problem_;
  double share_;
  bool restricted_;
  const Limits& limits_;
  const Context& context_;
  double rows_;
  double tolerance_;
  Profile at_;
};

// The inflation is twice the sum of W_jk (Q_jk - P_j P_k). No eigenvalue of it
// is negative, so its trace says whether it is worth a pass.
Uncertainty uncertainty(const Problem& problem, const Point& point,
                        const Information& sums, const MatrixXd& root,
                        const Context& context) {
  const Index p = problem.coefficients();
  Uncertainty found{root * root.transpose(), sums.slopes, MatrixXd::Zero(p, p)};
  const auto slopes = flattened(sums.slopes, root.rows());
  const MatrixXd traces = sums.traces - slopes.transpose() * slopes;
  if (2.0 * found.covariance.cwiseProduct(traces).sum() <= kNegligible) {
    return found;
  }
  const Information again =
      add_up(problem, point, true, context, root).information;
  found.inflation = 2.0 * again.mixed;
  for (Index j = 0; j < root.cols(); ++j) {
    const MatrixXd slope = combined(again.slopes, root.col(j));
    found.inflation -= 2.0 * slope * slope;
  }
  return found;
}

}  // namespace

Estimates maximize(const Problem& problem, const VectorXd& start,
                   const Limits& limits, double share, const Context& context) {
  const Index p = problem.coefficients();
  Estimates found{};
  found.ml = Search(problem, 0.0, limits, context)
                 .run({start, VectorXd::Zero(p), MatrixXd::Identity(p, p)});
  if (!found.ml.found) return found;

  Search restricted(problem, share, limits, context);
  found.reml = restricted.run(found.ml.point);
  if (!found.reml.found) return found;
  // A parameter that only the mean's own rows speak of has no information left.
  const Information& sums = restricted.sums().information;
  const Cholesky factor(restricted_information(sums));
  const MatrixXd root = inverse_root(factor);
  if (factor.info() != Eigen::Success ||
      !((root.transpose() * sums.expected * root).trace() < 1e8)) {
    found.reml.found = false;
    return found;
  }
  found.uncertainty =
      uncertainty(problem, found.reml.point, sums, root, context);
  return found;
}

}  // namespace likelm::noise
