#include "core/noise/maximize.h"

#include <algorithm>

#include "core/base/dense.h"
#include "core/noise/pass.h"

namespace likelm::noise {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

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

double norm(const VectorXd& x) { return std::sqrt(inner(x, x)); }

MatrixXd plus_identity(MatrixXd a, double factor) {
  for (Index j = 0; j < a.cols(); ++j) a(j, j) += factor;
  return a;
}

// Each P_j as one column.
Eigen::Map<const MatrixXd> flattened(const MatrixXd& slopes, Index q) {
  return {slopes.data(), slopes.size() / q, q};
}

// The sum of theta_j P_j.
MatrixXd combined(const MatrixXd& slopes, const VectorXd& theta) {
  MatrixXd sum = MatrixXd::Zero(slopes.rows(), slopes.rows());
  for (Index j = 0; j < theta.size(); ++j) {
    add_scaled(theta[j], slopes.data() + j * sum.size(), sum.size(),
               sum.data());
  }
  return sum;
}

// tr(Q_jk) - share tr(P_j P_k)
MatrixXd net_traces(const Information& sums, double share,
                    const Context& context) {
  const auto slopes = flattened(sums.slopes, sums.traces.rows());
  MatrixXd traces = sums.traces;
  add_scaled(-share, cross(slopes, slopes, context), traces);
  return traces;
}

// Along orthonormal columns, I - tr(Q_jk) + tr(P_j P_k) / 2.
MatrixXd restricted_information(const Information& sums,
                                const Context& context) {
  MatrixXd information = sums.expected;
  add_scaled(-1.0, net_traces(sums, 0.5, context), information);
  return information;
}

// tr(a b), for symmetric matrices.
double trace_of_product(const MatrixXd& a, const MatrixXd& b) {
  return inner(a.data(), b.data(), a.size());
}

// Newton's step, turned towards the gradient where the curvature is not
// positive, and no longer than 1.
VectorXd ascent(const Profile& at, const Context& context) {
  MatrixXd curvature = at.curvature;
  double ridge = 1e-8 * largest(curvature.data(), curvature.size()) + 1e-300;
  std::optional<MatrixXd> root = root_of_inverse(curvature, context);
  for (; !root; ridge *= 4.0) {
    curvature = plus_identity(curvature, ridge);
    root = root_of_inverse(curvature, context);
  }
  VectorXd step = times(*root, cross(*root, at.gradient, context), context);
  step /= std::max(norm(step), 1.0);
  return step;
}

// The BFGS update. REML's exact curvature would need every second derivative
// of X' V^-1 X.
MatrixXd secant_curvature(const Profile& from, const Profile& to,
                          const Context& context) {
  const VectorXd step = to.point.theta - from.point.theta;
  const VectorXd fall = from.gradient - to.gradient;
  const VectorXd expected = times(from.curvature, step, context);
  if (!(inner(fall, step) > 0.0 && inner(expected, step) > 0.0)) {
    return to.curvature;
  }
  MatrixXd curvature = from.curvature;
  add_outer(1.0 / inner(fall, step), fall, fall, curvature);
  add_outer(-1.0 / inner(expected, step), expected, expected, curvature);
  return curvature;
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
      step = ascent(at_, context_);
      // Towards the edge of a correlation's range, steps shrink but gains
      // don't.
      const bool close = norm(step) * limits_.reach <= tolerance_ &&
                         inner(step, at_.gradient) <= tolerance_ * rows_;
      if (close && at_.skew <= tolerance_) return finish(step);
      if (!advance(step)) break;
    }
    return {at_.point, at_.value, false, step};
  }

  // At the last point that was tried.
  const Sums& sums() const { return at_.sums; }

 private:
  Point moved(const VectorXd& step) const {
    Point point = at_.point;
    point.theta += step;
    point.step += VectorXd(times(at_.drift, step, context_));
    return point;
  }

  bool advance(VectorXd step) {
    const double rounding = 1e-13 * (std::abs(at_.value) + rows_);
    for (int i = 0; i < kMostHalvings; ++i, step /= 2.0) {
      Profile next = profile(moved(step));
      if (!(next.value >= at_.value - rounding)) continue;
      if (restricted_) next.curvature = secant_curvature(at_, next, context_);
      at_ = std::move(next);
      return true;
    }
    return false;
  }

  // So small a step needs no pass of its own.
  Maximum finish(const VectorXd& step) const {
    Maximum found{moved(step), at_.value + 0.5 * inner(step, at_.gradient),
                  true, step};
    if (!restricted_) return found;
    const MatrixXd change = combined(at_.sums.information.slopes, step);
    if (const auto root =
            root_of_inverse(plus_identity(change, 1.0), context_)) {
      found.point.root = times(found.point.root, *root, context_);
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
    const std::optional<MatrixXd> root = root_of_inverse(precision, context_);
    if (!std::isfinite(sums.value + sums.curvature.sum()) || !root) {
      return found;
    }
    const VectorXd pull =
        cross(*root, VectorXd(sums.gradient.head(p)), context_);
    const MatrixXd mixed =
        cross(*root, sums.curvature.topRightCorner(p, q), context_);
    found.point = {point.theta, point.step, times(point.root, *root, context_)};
    found.point.step += VectorXd(times(found.point.root, pull, context_));
    if (again && inner(pull, pull) > 1e-4 * rows_) {
      return profile(found.point, false);
    }

    found.value = sums.value + 0.5 * inner(pull, pull);
    found.gradient = sums.gradient.tail(q);
    add_scaled(-1.0, VectorXd(cross(mixed, pull, context_)), found.gradient);
    found.curvature = sums.curvature.bottomRightCorner(q, q);
    add_scaled(-1.0, cross(mixed, mixed, context_), found.curvature);
    found.drift = -times(found.point.root, mixed, context_);
    if (!restricted_) return found;

    // REML adds -log det(U' V^-1 U) / 2.
    const Information& information = found.sums.information;
    const MatrixXd covariance = outer_square(*root, context_);
    for (Index j = 0; j < p; ++j) {
      found.value += share_ * std::log(found.point.root(j, j));
    }
    for (Index j = 0; j < q; ++j) {
      const double* slope = information.slopes.data() + j * p * p;
      found.gradient[j] -=
          0.5 * share_ * inner(slope, covariance.data(), p * p);
    }
    found.curvature = restricted_information(information, context_);
    found.skew = largest(plus_identity(precision, -1.0).data(), p * p);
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
  Uncertainty found{outer_square(root, context), sums.slopes,
                    MatrixXd::Zero(p, p)};
  const MatrixXd traces = net_traces(sums, 1.0, context);
  if (2.0 * trace_of_product(found.covariance, traces) <= kNegligible) {
    return found;
  }
  const Information again =
      add_up(problem, point, true, context, root).information;
  add_scaled(2.0, again.mixed, found.inflation);
  for (Index j = 0; j < root.cols(); ++j) {
    const MatrixXd slope = combined(again.slopes, root.col(j));
    add_scaled(-2.0, times(slope, slope, context), found.inflation);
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
  const std::optional<MatrixXd> root =
      root_of_inverse(restricted_information(sums, context), context);
  if (!root ||
      !(trace_of_product(sums.expected, outer_square(*root, context)) < 1e8)) {
    found.reml.found = false;
    return found;
  }
  found.uncertainty =
      uncertainty(problem, found.reml.point, sums, *root, context);
  return found;
}

}  // namespace likelm::noise
