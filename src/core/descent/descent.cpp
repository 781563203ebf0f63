#include "core/descent/descent.h"

#include <Eigen/IterativeLinearSolvers>
#include <cmath>
#include <limits>

#include "core/descent/scaling.h"
#include "core/descent/stripes.h"

namespace likelm::descent {

namespace {

using Eigen::VectorXd;

// Eigen's solver has no callback, but it shows each gradient to its
// preconditioner. The columns are already scaled, so this one only watches.
struct Watcher : Eigen::IdentityPreconditioner {
  std::function<void(double)> on_gradient;

  const VectorXd& solve(const VectorXd& gradient) const {
    on_gradient(gradient.norm());
    return gradient;
  }
};

// One run of conjugate gradients on min |r - Z d|, until the gradient has
// shrunk by `reduction`. Reports the gradient before each of its iterations.
template <typename Matrix>
VectorXd conjugate_step(const Matrix& z, const VectorXd& r, double reduction,
                        Index most,
                        const std::function<void(double)>& on_gradient) {
  Eigen::LeastSquaresConjugateGradient<Matrix, Watcher> solver(z);
  solver.preconditioner().on_gradient = on_gradient;
  solver.setTolerance(reduction).setMaxIterations(most);
  return solver.solve(r);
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
    const VectorXd g = z.adjoint() * r;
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
      if (static_cast<Index>(fit.gradient.size()) < settings.max_iterations) {
        fit.gradient.push_back(gradient / unit);
      }
    };
    if (settings.method == Method::kConjugateGradients) {
      // Aims below the tolerance, since |r| falls on the way.
      const double reduction = settings.tolerance / size / 8;
      const VectorXd step = conjugate_step(z, r, reduction, left, record);
      u += step;
      r -= z * step;
    } else {
      // |r - a Z g|^2 is least at a = |g|^2 / |Z g|^2.
      record(g.norm());
      const VectorXd zg = z * g;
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
