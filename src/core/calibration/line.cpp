#include "core/calibration/line.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace likelm::calibration {

Inverse invert(const Line& line, double response, double reach, double weight) {
  using Limits = std::numeric_limits<double>;
  const auto& [x, mean, v] = line;
  // In d = (x - middle) / width, the variance is v[1] + v1 d + v2 d^2.
  const double width = x[2] - x[0];
  const double low = (x[0] - x[1]) / width;
  const double high = (x[2] - x[1]) / width;
  const double rise = (v[2] - v[1]) / high;
  const double v2 = rise - (v[0] - v[1]) / low;
  const double v1 = rise - v2 * high;

  const double slope = mean[2] - mean[0];
  const double d =
      slope == 0.0 ? Limits::quiet_NaN() : (response - mean[1]) / slope;
  const double estimate = x[1] + width * d;

  // The band holds the reading at d + u if u^2 <= g (v(d + u) + 1 / weight),
  // that is if leading u^2 - 2 linear u - constant <= 0.
  const double g = (reach / slope) * (reach / slope);
  const double leading = 1.0 - g * v2;
  if (leading <= 0.0) {
    return {estimate, -Limits::infinity(), Limits::infinity(), true};
  }
  const double linear = g * (v1 / 2.0 + v2 * d);
  const double constant = g * std::abs(v[1] + (v1 + v2 * d) * d + 1.0 / weight);
  // The root of greater size comes first, so that nothing cancels.
  const double q =
      std::abs(linear) + std::sqrt(linear * linear + leading * constant);
  const double outward = linear < 0.0 ? -width : width;
  const double outer = estimate + outward * (q / leading);
  const double inner =
      estimate - outward * (constant / std::max(q, Limits::min()));
  return {estimate, std::min(inner, outer), std::max(inner, outer), false};
}

}  // namespace likelm::calibration
