// The noise's parameters by maximum likelihood and by REML.
#pragma once

#include "core/noise/problem.h"

namespace likelm::noise {

struct Maximum {
  // Its root is that of (U' V^-1 U)^-1, the covariance of the step.
  Point point;
  double value;  // see Derivatives
  bool found;
  // If it was not found, the way that theta was heading.
  Eigen::VectorXd heading;
};

// How the covariance root root' depends on theta, and so on its estimate.
struct Uncertainty {
  Eigen::MatrixXd covariance;  // W, of theta: the inverse of REML's information
  Eigen::MatrixXd slopes;      // see Information
  // The covariance is root (I + inflation) root', to first order in W
  // (Kenward and Roger, 1997).
  Eigen::MatrixXd inflation;
};

struct Estimates {
  Maximum ml;
  Maximum reml;
  Uncertainty uncertainty;
};

// An SD below exp(floor) is only the rounding of the residuals. `reach` bounds
// how far a change in theta of length 1 moves any row's log sigma.
struct Limits {
  double floor;
  double reach;
};

// REML adds a term to the likelihood, of which `share` is usually all. Any less
// keeps a correlation away from 1, where REML may have its maximum.
Estimates maximize(const Problem& problem, const Eigen::VectorXd& start,
                   const Limits& limits, double share, const Context& context);

}  // namespace likelm::noise
