// Many responses on one factor. Each costs one inner product with each atom.
#pragma once

#include "core/design/data.h"
#include "core/many/table.h"
#include "core/model/fit.h"

namespace likelm {

// Where to write the map to each response's mean, less its shift.
struct ResponseMeans {
  Out map;  // atoms by responses
  double* shifts;
};

// `fit` is extended, and for any response. The columns of `responses` are the
// table's fits, and have had any offset taken off.
void fit_responses(const Design& design, const Data& data, const Fit& fit,
                   const Source& responses, FitTable& table,
                   const ResponseMeans& means, const Context& context);

}  // namespace likelm
