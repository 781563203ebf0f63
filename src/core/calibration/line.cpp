#include "core/calibration/line.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace likelm::calibration {

Line::Line(const Points& x, const Points& mean, const Points& unit_variance)
    : middle_(x[1]),
      width_(x[2] - x[0]),
      mean_(mean[1]),
      slope_(mean[2] - mean[0]),
      v0_(unit_variance[1]) {
  const double low = (x[0] - middle_) / width_;
  const double high = (x[2] - middle_) / width_;
  const double rise = (unit_variance[2] - v0_) / high;
  v2_ = rise - (unit_variance[0] - v0_) / low;
  v1_ = rise - v2_ * high;
}

Inverse Line::invert(double response, double reach, double weight) const {
  using Limits = std::numeric_limits<double>;
  const double d =
      slope_ == 0.0 ? Limits::quiet_NaN() : (response - mean_) / slope_;
  const double estimate = middle_ + width_ * d;

  // The band holds the reading at d + u if u^2 <= g (v(d + u) + 1 / weight),
  // that is if leading u^2 - 2 linear u - constant <= 0.
  const double g = (reach / slope_) * (reach / slope_);
  const double leading = 1.0 - g * v2_;
  if (leading <= 0.0) {
    return {estimate, -Limits::infinity(), Limits::infinity(), true};
  }
  const double linear = g * (v1_ / 2.0 + v2_ * d);
  const double constant =
      g * std::abs(v0_ + (v1_ + v2_ * d) * d + 1.0 / weight);
  // The root of greater size comes first, so that nothing cancels.
  const double q =
      std::abs(linear) + std::sqrt(linear * linear + leading * constant);
  const double outward = width_ * std::copysign(1.0, linear);
  const double outer = estimate + outward * (q / leading);
  const double inner =
      estimate - outward * (constant / std::max(q, Limits::min()));
  return {estimate, std::min(inner, outer), std::max(inner, outer), false};
}

}  // namespace likelm::calibration
