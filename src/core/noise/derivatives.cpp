#include "core/noise/derivatives.h"

#include <algorithm>

#include "core/base/dense.h"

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
  for (Index j = 0; j < scales_; ++j) {
    rest_.gradient[j] +=
        ConstColumn(window.slopes().in(window.lead(), j).hi, window.count())
            .sum();
  }
  rest_.value -= window.log_sd();
  rest_.least_log_sd = std::min(rest_.least_log_sd, window.least_log_sd());
  if (setting_.problem.proportional == nullptr) return;

  // Where the slope is s, the second derivative is 2 s (1 + s).
  const Index kappa = scales_ - 1;
  const double* slope = window.slopes().in(0, kappa).hi;
  const double* residual = window.scaled().in(0, p_).hi;
  const double* back = order_ == 0 ? window.scaled().in(0, p_ + 1 + kappa).hi
                                   : returned_.in(0, kappa).hi;
  double sum = 0.0;
  for (Index i = 0; i < window.lead() + window.count(); ++i) {
    const double own = i < window.lead() ? 0.0 : slope[i];
    sum += (1.0 + slope[i]) * (residual[i] * back[i] - own);
  }
  rest_.curvature(kappa, kappa) += 2.0 * sum;
}

void DerivativeSums::add_series(const Window& window) {
  const ExtendedMatrix& scaled = window.scaled();
  const Arithmetic& loops = setting_.kernels.plain;
  const In errors = whitened_.in(0, p_);
  window.filter(0, scaled.in(), scaled.cols(), whitened_.out());
  window.filter_back(0, errors, 1, returned_.out());
  for (Index j = scales_ - 1; j >= 0; --j) {
    loops.multiply(returned_.in(), window.slopes().in(0, j), window.rows(),
                   returned_.out(0, j));
  }
  for (Index k = 0; k < order_; ++k) {
    window.filter(k + 1, scaled.in(0, p_), 1,
                  whitened_.out(0, scaled.cols() + k));
    window.filter_back(k + 1, errors, 1, returned_.out(0, scales_ + k));
  }
  loops.cross(scaled.in(), scaled.cols(), returned_.in(), returned_.cols(),
              window.rows(), false, crossed_.out());

  // log det F, and e' times the second derivatives of F.
  for (const auto& [first, count, filter] : window.runs()) {
    const auto rows = static_cast<double>(count);
    const double diagonal = filter.taps(0, 0);
    rest_.value += rows * std::log(diagonal);
    for (Index m = 0; m < filter.taps.rows(); ++m) {
      const double pull =
          inner(errors.hi + first, scaled.in(first - m, p_).hi, count) -
          (m == 0 ? rows / diagonal : 0.0);
      for (Index k = 0; k < order_ * order_; ++k) {
        rest_.curvature(scales_ + k % order_, scales_ + k / order_) +=
            pull * filter.curvature(m, k);
      }
    }
    for (Index k = 0; k < order_; ++k) {
      const double slope = rows * filter.taps(0, k + 1) / diagonal;
      rest_.gradient[scales_ + k] += slope;
      for (Index l = 0; l < order_; ++l) {
        rest_.curvature(scales_ + k, scales_ + l) +=
            slope * filter.taps(0, l + 1) / diagonal;
      }
    }
  }
}

Derivatives DerivativeSums::finish() const {
  const Index q = scales_ + order_;
  const MatrixXd squares = symmetric(squares_.hi());
  // With no filter, returned_ is the last columns of scaled().
  const auto crossed = [&](Index i, Index k) {
    return order_ == 0 ? squares(i, p_ + 1 + k) : crossed_(i, k).hi;
  };

  Derivatives found = rest_;
  found.value -= 0.5 * squares(p_, p_);
  found.gradient.resize(p_ + q);
  MatrixXd lower(p_ + q, p_ + q);
  for (Index j = 0; j < p_; ++j) {
    found.gradient[j] = squares(j, p_);
    for (Index i = j; i < p_; ++i) lower(i, j) = squares(i, j);
    for (Index k = 0; k < q; ++k) {
      lower(p_ + k, j) = -squares(p_ + 1 + k, j) - crossed(j, k);
    }
  }
  for (Index j = 0; j < q; ++j) {
    found.gradient[p_ + j] = rest_.gradient[j] - squares(p_ + 1 + j, p_);
    for (Index k = j; k < q; ++k) {
      const double second = j < scales_ ? crossed(p_ + 1 + j, k) : 0.0;
      lower(p_ + k, p_ + j) =
          squares(p_ + 1 + k, p_ + 1 + j) + second + rest_.curvature(j, k);
    }
  }
  found.curvature = symmetric(lower);
  return found;
}

}  // namespace likelm::noise
