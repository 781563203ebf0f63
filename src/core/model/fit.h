// The maximum-likelihood fit to rows in memory: one pass for the moments and
// one for the residuals.
#pragma once

#include "core/model/residuals.h"

namespace likelm {

struct Fit {
  Moments moments;
  LeastSquares solved;
  std::vector<std::uint64_t> checksums = {};  // of the unsurveyed columns
};

// Works in plain, then in extended, then centred by cell, until one is enough.
// Sets the design's scaling. A value that is not finite throws OutOfRange.
Fit fit_rows(Design& design, const Data& data, const Residuals& out,
             const Context& context);

// Extended moments, centred as a fit would be. Rows that are to be merged
// cannot be read again, so they are centred by cell from the start.
Moments summarize_rows(Design& design, const Data& data, bool mergeable,
                       const Context& context);

}  // namespace likelm
