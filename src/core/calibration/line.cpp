#include "core/calibration/line.h"

#include <algorithm>

namespace likelm {

Inversion invert_line(const Station& low, const Station& middle,
                      const Station& high, const Reading& reading) {
  // In d = (x - middle.x) / width, the mean is middle.mean + slope d, and the
  // spread is middle.spread + b d + c d^2.
  const double width = high.x - low.x;
  const double above = (high.x - middle.x) / width;
  const double below = (low.x - middle.x) / width;
  const double slope = high.mean - low.mean;
  const double rise = (high.spread - middle.spread) / above;
  const double c = rise - (low.spread - middle.spread) / below;
  const double b = rise - c * above;
  const auto x_at = [&](double d) { return middle.x + width * d; };

  Inversion found;
  const double d = (reading.response - middle.mean) / slope;
  if (slope != 0.0) found.estimate = x_at(d);
  found.out_of_range = !(found.estimate >= low.x && found.estimate <= high.x);

  // The band holds the reading at d + u if u^2 <= g variance(d + u), that is if
  // (1 - g c) u^2 - g variance'(d) u - g variance(d) <= 0.
  const double g = std::pow(reading.reach / slope, 2);
  if (g * c >= 1.0) {
    // The slope is not significant: the set is two rays, or the whole line.
    found.lower = -HUGE_VAL;
    found.upper = HUGE_VAL;
    found.unbounded = true;
    return found;
  }
  const double leading = 1.0 - g * c;
  const double linear = 0.5 * g * (b + 2.0 * c * d);
  const double constant =
      g * std::max(middle.spread + (b + c * d) * d + reading.noise, 0.0);
  // The root of greater size first, so that nothing cancels.
  const double q =
      linear +
      std::copysign(std::hypot(linear, std::sqrt(leading * constant)), linear);
  const double far = x_at(d + q / leading);
  const double near = x_at(q == 0.0 ? d : d - constant / q);
  found.lower = std::min(near, far);
  found.upper = std::max(near, far);
  return found;
}

}  // namespace likelm
