#include "core/descent/descent.h"

#include <cmath>
#include <limits>

#include "core/base/dense.h"
#include "core/descent/scaling.h"
#include "core/descent/stripes.h"

namespace likelm::descent {

namespace {

using Eigen::VectorXd;

double norm(const VectorXd& x) { return std::sqrt(inner(x, x)); }

// One run of conjugate gradients on min |r - Z step|, from the gradient
// g = Z' r until |g| is under `target`. Records |g| before each iteration.
template <typename Record>
VectorXd conjugate_step(const Stripes& z, VectorXd r, VectorXd g, double target,
                        Index most, const Record& record) {
  VectorXd step = VectorXd::Zero(g.size());
  VectorXd direction = g;
  for (Index i = 0; i < most && norm(g) >= target; ++i) {
    const double before = inner(g, g);
    record(std::sqrt(before));
    const VectorXd change = z.times(direction);
    const double rate = before / inner(change, change);
    add_scaled(rate, direction, step);
    add_scaled(-rate, change, r);
    g = z.transpose_times(r);
    direction *= inner(g, g) / before;
    direction += g;
  }
  return step;
}

// Minimises |r - Z u| over u, which it returns, leaving the residual in `r`.
// On entry |r| is 1 or 0. The residual is carried and not recomputed, so that
// its rounding errors shrink with it and a near-exact fit converges too.
VectorXd minimize(const Stripes& z, VectorXd& r, const Settings& settings,
                  Fit& fit) {
  VectorXd u = VectorXd::Zero(z.cols());
  while (true) {
    const Index left = settings.max_iterations - fit.gradient.size();
    const double length = norm(r);
    const double unit = std::sqrt(z.cols()) * length;
    const VectorXd g = z.transpose_times(r);
    const double size =
        length > std::numeric_limits<double>::epsilon() ? norm(g) / unit : 0;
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
      add_scaled(-1.0, z.times(step), r);
    } else {
      // |r - a Z g|^2 is least at a = |g|^2 / |Z g|^2.
      record(norm(g));
      const VectorXd zg = z.times(g);
      const double rate = inner(g, g) / inner(zg, zg);
      add_scaled(rate, g, u);
      add_scaled(-rate, zg, r);
    }
  }
}

// `z` and `r` are x and y as `scaling` has standardised them.
Fit fit_standardized(const Stripes& z, VectorXd& r, const Scaling& scaling,
                     const Settings& settings) {
  Fit fit;
  const VectorXd standard = minimize(z, r, settings, fit);
  fit.coef = scaling.coef(standard);
  fit.cancellation = norm(standard);
  fit.residuals = scaling.response_scale() * r;
  const double length = scaling.response_scale() * norm(r);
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
    columns.emplace_back(z.data() + j * z.rows(), z.rows());
  }
  VectorXd r = y;
  const Scaling scaling(columns, r);
  return fit_standardized({z, settings.context}, r, scaling, settings);
}

Fit fit(const SparseView& x, const VectorView& y, const Settings& settings) {
  VectorXd values = VectorView(x.values, x.entries());
  std::vector<Entries> columns;
  for (Index j = 0; j < x.cols; ++j) {
    columns.emplace_back(values.data() + x.starts[j],
                         x.starts[j + 1] - x.starts[j]);
  }
  VectorXd r = y;
  const Scaling scaling(columns, r);
  const SparseView z{x.rows, x.cols, x.starts, x.row_of, values.data()};
  return fit_standardized({z, settings.context}, r, scaling, settings);
}

}  // namespace likelm::descent
