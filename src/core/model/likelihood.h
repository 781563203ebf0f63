// The Gaussian log-likelihood of a linear model, and its derivatives:
//
//   log L = -n/2 log(2 pi) - n log sigma + 1/2 sum log weight
//           - RSS(w) / (2 sigma^2)
//
// RSS(w) = RSS(w_ml) + |root (w - w_ml)|^2, so no pass over the rows is needed.
// Coefficients come as *steps* w - w_ml, one a column; derivatives are over the
// coefficients and then sigma.
#pragma once

#include "core/base/matrix.h"

namespace likelm {

// log L, given the square root of the RSS. An exact fit has sigma = 0.
double log_likelihood(double norm, double sigma, double count,
                      double log_weight);

struct Likelihood {
  ExtendedMatrix root;  // root' root = X' A X, on the kept columns
  double residual_norm;
  double count;

  // The square root of RSS at each step.
  Eigen::VectorXd residual_norms(const Eigen::Ref<const Eigen::MatrixXd>& steps,
                                 const Context& context) const;
  Eigen::VectorXd gradient(const ExtendedMatrix& step, double sigma,
                           const Context& context) const;
  Eigen::MatrixXd hessian(const ExtendedMatrix& step, double sigma,
                          const Context& context) const;
  // Minus the Hessian's expectation.
  Eigen::MatrixXd information(double sigma, const Context& context) const;
};

}  // namespace likelm
