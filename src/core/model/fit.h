// The maximum-likelihood fit to rows in memory: one pass for the moments and
// one for the residuals.
#pragma once

#include "core/model/residuals.h"

namespace likelm {

struct Fit {
  Moments moments;
  Factor factor;
};

// The cheapest precision that may do for these rows. Small problems are always
// wide, since that costs them nothing.
Precision first_precision(const Design& design, const Data& data);

// Works at `precision`, and again in wide if that turns out not to be enough.
// Sets the design's scaling. A value that is not finite throws OutOfRange.
Fit fit_rows(Design& design, const Data& data, Precision precision,
             const Residuals& out, const Context& context);

}  // namespace likelm
