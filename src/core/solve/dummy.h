// A numeric 0 or 1 has no cells, since a prediction may ask for 1/2. So in
// d * poly(x, k), both groups share one centre, and the rows with d = 0 are
// had as x^k - d x^k: they are lost if x is much smaller there.
#pragma once

#include "core/solve/factor.h"

namespace likelm {

struct DummyTooFarApart : std::range_error {
  DummyTooFarApart() : std::range_error("a dummy's groups are too far apart") {}
};

// Throws if that has cost a column, or left fewer than 12 digits. Either way,
// the column is far beyond what lm() resolves.
void check_dummies(const Design& design, const Moments& moments,
                   const Factor& factor);

}  // namespace likelm
