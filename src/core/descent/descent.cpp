#include "core/descent/descent.h"

#include <cmath>
#include <limits>

#include "core/descent/scaling.h"
#include "core/descent/stripes.h"

namespace likelm::descent {

namespace {

using Eigen::VectorXd;

// One run of conjugate gradients on min |r - Z step|, from the gradient
// g = Z' r until |g| is under `target`. Records |g| before each iteration.
template <typename Matrix, typename Record>
VectorXd conjugate_step(const Matrix& z, VectorXd r, VectorXd g, double target,
                        Index most, const Record& record) {
  VectorXd step = VectorXd::Zero(g.size());
  VectorXd direction = g;
  for (Index i = 0; i < most && g.norm() >= target; ++i) {
    record(g.norm());
    const double before = g.squaredNorm();
    const VectorXd change = z.times(direction);
    const double rate = before / change.squaredNorm();
    step += rate * direction;
    r -= rate * change;
    g = z.transpose_times(r);
    direction = g + (g.squaredNorm() / before) * direction;
  }
  return step;
}

// Minimises |r - Z u| over u, which it returns, leaving the residual in `r`.
// On entry |r| is 1 or 0. The residual is carried and not recomputed, so that
// its rounding errors shrink with it and a near-exact fit converges too.
template <typename Matrix>
VectorXd minimize(const Matrix& z, VectorXd& r, const Settings& settings,
                  Fit& fit) {
  VectorXd u = VectorXd::Zero(z.cols());
  while (true) {
    const Index left = settings.max_iterations - fit.gradient.size();
    const double length = r.norm();
    const double unit = std::sqrt(z.cols()) * length;
    const VectorXd g = z.transpose_times(r);
    const double size =
        length > std::numeric_limits<double>::epsilon() ? g.norm() / unit : 0;
    fit.converged = size <= settings.tolerance;
    if (fit.converged || left == 0 || !std::isfinite(size)) {
      fit.gradient.push_back(size);
      return u;
    }

    const auto record = [&](double gradient) {
      settings.context.poll(static_cast<double>(fit.gradient.size()) /
                            static_cast<double>(settings.max_iterations));
      fit.gradient.push_back(gradient / unit);
    };
    if (settings.method == Method::kConjugateGradients) {
      // Aims below the tolerance, since |r| falls on the way.
      const double target = settings.tolerance * unit / 8;
      const VectorXd step = conjugate_step(z, r, g, target, left, record);
      u += step;
      r -= z.times(step);
    } else {
      // |r - a Z g|^2 is least at a = |g|^2 / |Z g|^2.
      record(g.norm());
      const VectorXd zg = z.times(g);
      const double rate = g.squaredNorm() / zg.squaredNorm();
      u += rate * g;
      r -= rate * zg;
    }
  }
}

// `z` and `r` are x and y as `scaling` has standardised them.
template <typename Matrix>
Fit fit_standardized(const Matrix& z, VectorXd& r, const Scaling& scaling,
                     const Settings& settings) {
  Fit fit;
  const VectorXd standard = minimize(z, r, settings, fit);
  fit.coef = scaling.coef(standard);
  fit.cancellation = standard.norm();
  fit.residuals = scaling.response_scale() * r;
  const double length = scaling.response_scale() * r.norm();
  if (length > scaling.rounding(fit.coef)) {
    fit.sigma = length / std::sqrt(r.size());
  }
  return fit;
}

}  // namespace

Fit fit(const DenseView& x, const VectorView& y, const Settings& settings) {
  Eigen::MatrixXd z = x;
  std::vector<Entries> columns;
  for (Index j = 0; j < x.cols(); ++j) {
    columns.emplace_back(z.col(j).data(), z.rows());
  }
  VectorXd r = y;
  const Scaling scaling(columns, r);
  const Stripes<Eigen::Ref<const Eigen::MatrixXd>> stripes(z, z.size(),
                                                           settings.context);
  return fit_standardized(stripes, r, scaling, settings);
}

Fit fit(const SparseView& x, const VectorView& y, const Settings& settings) {
  VectorXd values = VectorView(x.valuePtr(), x.nonZeros());
  const int* start = x.outerIndexPtr();
  std::vector<Entries> columns;
  for (Index j = 0; j < x.cols(); ++j) {
    columns.emplace_back(values.data() + start[j], start[j + 1] - start[j]);
  }
  VectorXd r = y;
  const Scaling scaling(columns, r);
  // Stored by rows, both products run through the n-vector in order and jump
  // about only in the p-vector, which is more likely to fit in cache.
  const SparseView z(x.rows(), x.cols(), x.nonZeros(), start, x.innerIndexPtr(),
                     values.data());
  const Stripes<Eigen::SparseMatrix<double, Eigen::RowMajor>> stripes(
      z, z.nonZeros(), settings.context);
  return fit_standardized(stripes, r, scaling, settings);
}

}  // namespace likelm::descent
