// The log-likelihood and its first two derivatives, from one pass.
#pragma once

#include "core/noise/window.h"

namespace likelm::noise {

// Over the mean, and then theta.
struct Derivatives {
  double value = 0.0;  // less its constant, and less the weights' part
  Eigen::VectorXd gradient;
  Eigen::MatrixXd curvature;       // minus the Hessian
  double least_log_sd = HUGE_VAL;  // see Window

  Derivatives& operator+=(const Derivatives& other);
};

// Adds up the windows of a stripe.
class DerivativeSums {
 public:
  explicit DerivativeSums(const Setting& setting);

  void add(const Window& window);
  Derivatives finish() const;

  // L X, for the latest window.
  const ExtendedMatrix& whitened(const Window& window) const {
    return order_ == 0 ? window.scaled() : whitened_;
  }

 private:
  void add_scales(const Window& window);
  void add_series(const Window& window);

  const Setting& setting_;
  Index p_;
  Index scales_;
  Index order_;
  // With e = L r and G_j the derivative of L: L X, e, and each G_j r.
  ExtendedMatrix whitened_;
  // Each S^-1 G_j' e.
  ExtendedMatrix returned_;
  ExtendedMatrix squares_;  // of whitened_
  ExtendedMatrix crossed_;  // the window's scaled() by returned_
  Derivatives rest_;        // over theta: what those two leave out
};

}  // namespace likelm::noise
