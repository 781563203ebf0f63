// Least squares by iteration. X enters only through the products X v and X' r,
// so time and memory grow with its stored entries and not with p^2.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "core/base/context.h"

namespace likelm::descent {

using DenseView = Eigen::Map<const Eigen::MatrixXd>;
using VectorView = Eigen::Map<const Eigen::VectorXd>;

// Borrowed columns. Column j has the entries from starts[j] to starts[j + 1].
struct SparseView {
  Index rows;
  Index cols;
  const int* starts;
  const int* row_of;
  const double* values;

  Index entries() const { return starts[cols]; }
};

enum class Method { kConjugateGradients, kGradientDescent };

struct Settings {
  Method method;
  double tolerance;  // on the last of Fit::gradient
  Eigen::Index max_iterations;
  Context context;
};

struct Fit {
  Eigen::VectorXd coef;       // NaN for a column of zeros
  Eigen::VectorXd residuals;  // y - X coef
  double sigma = 0;           // sqrt(RSS / n); 0 if that is only rounding
  bool converged = false;
  // Length of the standardised coefficients, and so a lower bound on the
  // condition number of Z: the factor by which its columns cancel in the fit.
  double cancellation = 0;
  // |Z' r| / (sqrt(p) |r|) at the start and after each iteration, with Z the
  // standardised columns: the root mean square cosine between r and a column.
  // Within a run of conjugate gradients, |r| is that of the run's start.
  std::vector<double> gradient;
};

// `x` and `y` are finite. Both make one working copy of the entries of `x`.
Fit fit(const DenseView& x, const VectorView& y, const Settings& settings);
Fit fit(const SparseView& x, const VectorView& y, const Settings& settings);

}  // namespace likelm::descent
