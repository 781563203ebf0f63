// What REML, and Kenward and Roger's correction, need beyond the derivatives.
//
// With G_j the derivative of L, and K_j = G_j L^-1, let B_j = (K_j + K_j') L X.
// Then P_j = (L X)' B_j is the derivative of X' V^-1 X, and B_j' B_k is their
// Q_jk. K_j' reaches back from later rows, so a series is read from its end.
#pragma once

#include "core/noise/window.h"

namespace likelm::noise {

struct Information {
  Eigen::MatrixXd expected;  // Fisher's, of theta
  Eigen::MatrixXd slopes;    // P_1, P_2, ... side by side
  Eigen::MatrixXd traces;    // of each Q_jk
  Eigen::MatrixXd mixed;     // the sum of W_jk Q_jk, if a root of W is given

  Information& operator+=(const Information& other);
};

// Adds up the windows of a stripe, which come last first.
class InformationSums {
 public:
  InformationSums(const Setting& setting,
                  const Eigen::MatrixXd& covariance_root);

  void add(const Window& window, const ExtendedMatrix& whitened);
  Information finish() const;

 private:
  void add_expected(const Window& window);
  void add_squares(const Window& window, const Window::Run& run,
                   const double* shares, Index depth);
  void fill_series(const Window& window, In whitened);
  void solve_back(const Window& window);
  // That column of each B_j.
  In across(Index column) const;

  const Setting& setting_;
  Index p_;
  Index q_;
  ExtendedMatrix covariance_root_;
  ExtendedMatrix b_;         // B_1, B_2, ...
  ExtendedMatrix mixtures_;  // their combinations by covariance_root_
  ExtendedMatrix back_;      // K_j' L X, likewise
  Eigen::MatrixXd by_row_;   // its transpose, in which a row is contiguous
  Eigen::MatrixXd carried_;  // what later windows add to its last columns
  ExtendedMatrix scratch_;
  Eigen::MatrixXd expected_;
  ExtendedMatrix slopes_;
  ExtendedMatrix traces_;
  ExtendedMatrix mixed_;
};

}  // namespace likelm::noise
