// The filter F that turns a stationary series of variance 1 into independent
// standard normals: each value less its best forecast from those before it,
// over that forecast's SD. F is lower triangular, and F' F is the inverse of
// the series' correlation matrix.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "core/kernels/kernels.h"

namespace likelm {

// One row of F. Row m of each matrix is for the value m places before.
struct Filter {
  // Column 0 is F, and column k its derivative in phi_k.
  Eigen::MatrixXd taps;
  // Column k + order l is its derivative in phi_k and phi_l.
  Eigen::MatrixXd curvature;
  // A root of those values' correlation matrix.
  Eigen::MatrixXd root;
};

class Autoregression {
 public:
  // gaps[i] is the time since row i - 1, in steps: infinite at the start of a
  // series, and otherwise 1 unless the order is 1.
  Autoregression(const Eigen::VectorXd& phi, const double* gaps);

  // Row i's filter. It is NaN if phi is not stationary. The result may be
  // written in `scratch`.
  const Filter& filter(Index i, Filter& scratch) const;

  // Whether row i has the filter of the row before it.
  bool repeats(Index i) const;

 private:
  Index depth(Index i) const;

  Eigen::VectorXd phi_;
  const double* gaps_;
  std::vector<Filter> by_depth_;  // for 0, 1, ... rows before, a step apart
};

}  // namespace likelm
