// A linear model whose noise has parameters theta = (gamma, kappa, phi):
//
//   log sigma_i = z_i' gamma + log(1 + exp(2 kappa) x_i^2) / 2 - log(a_i) / 2
//
// and, over sigma_i, autoregressive with coefficients phi. With S the diagonal
// matrix of 1 / sigma_i and F the filter (autoregression.h), L = F S makes the
// noise independent and standard:
//
//   log L = -n/2 log(2 pi) + log det L - |L r|^2 / 2.
//
// The mean is held as a *step* from some first fit, along the orthonormal
// columns U of least squares. So r = r_0 - U step, and double is enough however
// the user's columns are scaled.
#pragma once

#include "core/design/data.h"
#include "core/design/layout.h"
#include "core/solve/maps.h"

namespace likelm::noise {

// A map of a design's rows.
struct Columns {
  Design design;
  Data data;
  Map map;
};

// Positions are in the order of series and time.
struct Problem {
  Columns mean;                // U, and the weights a
  Columns log_sd;              // z
  const double* residuals;     // r_0
  const double* proportional;  // x; null if there is no kappa
  const double* gaps;          // see Autoregression; null for order 0
  Index order;

  Index rows() const { return mean.data.count; }
  Index coefficients() const { return mean.map.values.cols(); }
  // How many of the parameters are in S.
  Index scales() const {
    return log_sd.map.values.cols() + (proportional == nullptr ? 0 : 1);
  }
  Index parameters() const { return scales() + order; }
};

// Where the likelihood is taken. Derivatives in the mean are along the columns
// X = U root, for an upper triangular `root`.
struct Point {
  Eigen::VectorXd theta;
  Eigen::VectorXd step;
  Eigen::MatrixXd root;
};

}  // namespace likelm::noise
