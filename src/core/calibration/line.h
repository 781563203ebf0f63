// Finds where a reading crosses a straight mean and the edges of its prediction
// band, in closed form.
#pragma once

#include <array>

namespace likelm::calibration {

// A band at the low end, the middle and the high end of the calibrated range.
// Its mean is linear and its variance quadratic, so three points fix both.
struct Line {
  std::array<double, 3> x;
  std::array<double, 3> mean;
  std::array<double, 3> unit_variance;
};

// A flat line has no estimate. If the slope is not significant, the band holds
// the reading on two rays or everywhere, and the limits are infinite.
struct Inverse {
  double estimate;
  double lower;
  double upper;
  bool unbounded;
};

// `reach` is the critical value times sigma.
Inverse invert(const Line& line, double response, double reach, double weight);

}  // namespace likelm::calibration
