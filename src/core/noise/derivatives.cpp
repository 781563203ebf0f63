#include "core/noise/derivatives.h"

#include <algorithm>

namespace likelm::noise {

using Eigen::MatrixXd;
using Eigen::VectorXd;

Derivatives& Derivatives::operator+=(const Derivatives& other) {
  value += other.value;
  gradient += other.gradient;
  curvature += other.curvature;
  least_log_sd = std::min(least_log_sd, other.least_log_sd);
  return *this;
}

DerivativeSums::DerivativeSums(const Setting& setting)
    : setting_(setting),
      p_(setting.problem.coefficients()),
      scales_(setting.problem.scales()),
      order_(setting.problem.order),
      whitened_(Block::kRows, order_ == 0 ? 0 : p_ + 1 + scales_ + order_),
      returned_(Block::kRows, scales_ + order_),
      squares_(p_ + 1 + returned_.cols(), p_ + 1 + returned_.cols()),
      crossed_(p_ + 1 + scales_, returned_.cols()),
      rest_{0.0, VectorXd::Zero(returned_.cols()),
            MatrixXd::Zero(returned_.cols(), returned_.cols())} {}

void DerivativeSums::add(const Window& window) {
  if (order_ > 0) add_series(window);
  add_scales(window);
  const In columns = whitened(window).in();
  setting_.kernels.plain.cross(columns, squares_.cols(), columns,
                               squares_.cols(), window.rows(), true,
                               squares_.out());
}

// log det S, and the second derivative of S in kappa.
void DerivativeSums::add_scales(const Window& window) {
  const auto slopes = window.slopes().middleRows(window.lead(), window.count());
  rest_.value -= window.log_sd();
  rest_.gradient.head(scales_) += slopes.colwise().sum();
  rest_.least_log_sd = std::min(rest_.least_log_sd, window.least_log_sd());
  if (setting_.problem.proportional == nullptr) return;

  // Where the slope is s, the second derivative is 2 s (1 + s).
  const Index kappa = scales_ - 1;
  const auto scaled = window.scaled().hi();
  const auto back = order_ == 0 ? scaled.col(p_ + 1 + kappa).eval()
                                : returned_.hi().col(kappa).eval();
  const auto slope = window.slopes().col(kappa).array();
  const auto own = slopes.col(kappa).array();
  rest_.curvature(kappa, kappa) +=
      2.0 * ((1.0 + slope) * scaled.col(p_).array() * back.array()).sum() -
      2.0 * (own * (1.0 + own)).sum();
}

void DerivativeSums::add_series(const Window& window) {
  const auto scaled = window.scaled().hi();
  auto whitened = whitened_.hi();
  auto returned = returned_.hi();
  window.filter(0, scaled, whitened.leftCols(scaled.cols()));
  window.filter_back(0, whitened.col(p_), returned.col(0));
  for (Index j = scales_ - 1; j >= 0; --j) {
    returned.col(j) = returned.col(0).cwiseProduct(window.slopes().col(j));
  }
  for (Index k = 0; k < order_; ++k) {
    window.filter(k + 1, scaled.col(p_), whitened.col(scaled.cols() + k));
    window.filter_back(k + 1, whitened.col(p_), returned.col(scales_ + k));
  }
  setting_.kernels.plain.cross(window.scaled().in(), scaled.cols(),
                               returned_.in(), returned.cols(), window.rows(),
                               false, crossed_.out());

  // log det F, and e' times the second derivatives of F.
  for (const auto& [first, count, filter] : window.runs()) {
    const auto rows = static_cast<double>(count);
    const double diagonal = filter.taps(0, 0);
    rest_.value += rows * std::log(diagonal);
    for (Index m = 0; m < filter.taps.rows(); ++m) {
      const double pull = whitened.col(p_)
                              .segment(first, count)
                              .dot(scaled.col(p_).segment(first - m, count)) -
                          (m == 0 ? rows / diagonal : 0.0);
      for (Index k = 0; k < order_ * order_; ++k) {
        rest_.curvature(scales_ + k % order_, scales_ + k / order_) +=
            pull * filter.curvature(m, k);
      }
    }
    const auto slope = filter.taps.row(0).tail(order_) / diagonal;
    rest_.gradient.tail(order_) += rows * slope;
    rest_.curvature.bottomRightCorner(order_, order_) +=
        rows * slope.transpose().lazyProduct(slope);
  }
}

Derivatives DerivativeSums::finish() const {
  const Index q = scales_ + order_;
  const MatrixXd squares = squares_.hi().selfadjointView<Eigen::Lower>();
  // With no filter, returned_ is the last columns of scaled().
  const MatrixXd crossed =
      order_ == 0 ? MatrixXd(squares.rightCols(q)) : MatrixXd(crossed_.hi());
  MatrixXd second = MatrixXd::Zero(q, q);
  second.topRows(scales_) = crossed.bottomRows(scales_);

  Derivatives found = rest_;
  found.value -= 0.5 * squares(p_, p_);
  found.gradient.resize(p_ + q);
  found.gradient.head(p_) = squares.col(p_).head(p_);
  found.gradient.tail(q) = rest_.gradient - squares.col(p_).tail(q);
  MatrixXd upper = MatrixXd::Zero(p_ + q, p_ + q);
  upper.topLeftCorner(p_, p_) = squares.topLeftCorner(p_, p_);
  upper.topRightCorner(p_, q) =
      -squares.topRightCorner(p_, q) - crossed.topRows(p_);
  upper.bottomRightCorner(q, q) =
      squares.bottomRightCorner(q, q) + second + rest_.curvature;
  found.curvature = upper.selfadjointView<Eigen::Upper>();
  return found;
}

}  // namespace likelm::noise
