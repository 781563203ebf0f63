// One pass over a problem's rows.
#pragma once

#include "core/noise/derivatives.h"
#include "core/noise/information.h"

namespace likelm::noise {

struct Sums {
  Derivatives derivatives;
  Information information;
};

// The information is empty unless `informed`. See it for `covariance_root`.
Sums add_up(const Problem& problem, const Point& point, bool informed,
            const Context& context,
            const Eigen::MatrixXd& covariance_root = {});

}  // namespace likelm::noise
