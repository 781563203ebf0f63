// The results of many fits that have the same columns.
#pragma once

#include "core/base/matrix.h"

namespace likelm {

// What a fit has one of.
struct Overall {
  static constexpr Index kSize = 7;

  double count;
  double rank;
  double centred;  // 1 if the columns span the constant, and otherwise 0
  double residual_norm;
  double explained_norm;
  double log_weight;
  double total_weight;

  // NaN with no residual degrees of freedom.
  double sigma() const {
    return count > rank ? residual_norm / std::sqrt(count - rank) : NAN;
  }
};

// Borrowed places for them. Each fit may be written from a thread of its own.
struct FitTable {
  using Matrix = Eigen::Map<Eigen::MatrixXd>;

  Matrix coef;       // fits by columns
  Matrix errors;     // fits by columns
  Overall* overall;  // one a fit
  double missing;    // stands for what a fit cannot estimate

  // After the fit's `overall`. The `unit_error` is the standard error over
  // sigma, and is 0 for an aliased column.
  void set(Index fit, Index j, double value, double unit_error) {
    const double error = unit_error * overall[fit].sigma();
    coef(fit, j) = unit_error > 0.0 ? value : missing;
    errors(fit, j) = unit_error > 0.0 && error >= 0.0 ? error : missing;
  }
};

}  // namespace likelm
