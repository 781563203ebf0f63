// Finds where readings cross a curve's mean and the edges of its prediction
// band. A table of the band brackets each crossing, and a root finder narrows
// the bracket.
#pragma once

#include <functional>

#include "core/base/matrix.h"

namespace likelm::calibration {

// The columns of a band's points, and of readings. Over sigma^2, a reading's
// variance at a point is kUnitVariance + kPointNoise * kReadingNoise.
enum { kX, kMean, kUnitVariance, kPointNoise };
enum { kResponse, kReach, kReadingNoise };

using Rows = Eigen::Ref<const Eigen::MatrixXd>;

// The band's points at many x, with a mean of NaN where it is not defined.
using Band = std::function<Eigen::MatrixXd(const Eigen::VectorXd& x)>;

// The rows from `first` to `last`, both included.
struct Span {
  Index first;
  Index last;
};

// Points in order of x, between neighbours of which the mean does not turn.
struct Table {
  Rows points;
  Span range;     // the calibrated range
  Span monotone;  // that, and on from each end until the mean turns
};

// A row for each reading. The solutions are those in the range or, if it has
// none, in the monotone span. The limits hold every stretch of x that meets the
// range or a solution, and whose band holds the reading. A limit is infinite if
// its stretch runs off the table, and NaN if there is no stretch.
enum { kEstimate, kLower, kUpper, kOutOfRange, kNotUnique, kResults };
Eigen::MatrixXd invert(const Band& band, const Table& table,
                       const Rows& readings);

}  // namespace likelm::calibration
