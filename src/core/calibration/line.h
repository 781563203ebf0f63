// Finds where a reading crosses a straight mean and the edges of its prediction
// band, in closed form.
#pragma once

#include <array>

namespace likelm::calibration {

// A flat line has no estimate. If the slope is not significant, the band holds
// the reading on two rays or everywhere, and the limits are infinite.
struct Inverse {
  double estimate;
  double lower;
  double upper;
  bool unbounded;
};

// A band whose mean is linear and whose variance is quadratic.
class Line {
 public:
  // At the low end, the middle and the high end of the calibrated range.
  using Points = std::array<double, 3>;

  Line(const Points& x, const Points& mean, const Points& unit_variance);

  // `reach` is the critical value times sigma.
  Inverse invert(double response, double reach, double weight) const;

 private:
  // In d = (x - middle) / width, the mean is mean + slope d, and its variance
  // is v(d) = v0 + v1 d + v2 d^2.
  double middle_, width_, mean_, slope_, v0_, v1_, v2_;
};

}  // namespace likelm::calibration
