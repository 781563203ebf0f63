// The moments that k-fold cross-validation trains on.
#pragma once

#include "core/moments/moments.h"

namespace likelm {

// For each fold, the moments of all the others, from one pass at `precision`
// and another in extended if that turns out not to be enough. They are merged,
// not subtracted from the total, in which one outlier can swamp the rest.
std::vector<Moments> training_moments(const Design& design, const Data& data,
                                      Precision precision, const Folds& folds,
                                      const Context& context);

}  // namespace likelm
