// Inverts the band of any curve.
//
// The solutions are the x in the calibrated range at which the mean equals the
// reading. If there is none, the mean is followed out of each end of the range
// until it first turns. The interval is the shortest that holds every stretch
// of x, among those that meet the range or a solution, whose band holds the
// reading.
#pragma once

#include "core/calibration/track.h"

namespace likelm {

std::vector<Inversion> invert_curve(const Band& band, const Track& track,
                                    const std::vector<Reading>& readings);

}  // namespace likelm
