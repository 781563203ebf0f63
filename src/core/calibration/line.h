// Inverts a straight line's band, in closed form.
#pragma once

#include "core/calibration/band.h"

namespace likelm {

// The mean is linear in x and the spread quadratic, so three stations fix both:
// the ends of the calibrated range and a place between them.
Inversion invert_line(const Station& low, const Station& middle,
                      const Station& high, const Reading& reading);

}  // namespace likelm
