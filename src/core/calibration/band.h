// A fit's prediction band along one predictor x, and the readings that are
// traced back through it.
#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <vector>

#include "core/kernels/kernels.h"

namespace likelm {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// The band at x. Variances are over sigma^2.
struct Station {
  double x;
  double mean;    // NaN where the model is not defined
  double spread;  // the variance of the mean
  double noise;   // the factor of a new row's variance that depends on x

  bool defined() const { return std::isfinite(mean) && std::isfinite(spread); }
};

// Evaluates the band at many places at once, on the calling thread.
using Band = std::function<std::vector<Station>(const std::vector<double>& x)>;

struct Reading {
  double response;
  double reach;  // the critical value times sigma
  double noise;  // the factor of its variance that does not depend on x
};

// How far the reading is above the band's lower edge (side -1), its mean (0) or
// its upper edge (1).
inline double height(const Reading& reading, const Station& at, int side) {
  const double miss = reading.response - at.mean;
  if (side == 0) return miss;
  return miss -
         side * reading.reach * std::sqrt(at.spread + reading.noise * at.noise);
}

// What a reading says of x.
struct Inversion {
  double estimate = kNaN;  // NaN unless there is just one solution
  double lower = kNaN;
  double upper = kNaN;
  bool out_of_range = true;
  bool unbounded = false;
  bool not_unique = false;
};

}  // namespace likelm
