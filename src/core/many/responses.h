// Many responses on one factor. Each costs one inner product with each atom.
#pragma once

#include "core/design/data.h"
#include "core/many/table.h"
#include "core/model/fit.h"
#include "core/solve/maps.h"

namespace likelm {

// `fit` is extended, and for any response. The columns of `responses` are the
// table's fits. `means` gets the map to each one's mean: atoms by responses.
void fit_responses(const Design& design, const Data& data, const Fit& fit,
                   const Source& responses, FitTable& table, Out means,
                   const Context& context);

// Writes what each output of `means` leaves of a column of `responses`, from
// column `first` on.
void response_residuals(const Layout& layout, const Data& data,
                        const Source& responses, Index first, const Map& means,
                        double* out, const Context& context);

}  // namespace likelm
