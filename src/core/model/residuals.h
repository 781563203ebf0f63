// The second pass of a fit: its residuals, and the sums that refine it.
#pragma once

#include "core/design/pass.h"
#include "core/design/survey.h"
#include "core/factor/solution.h"

namespace likelm {

// Room for a value at each position. If every row is in use, the pass can also
// take their `checksums`, which spares those a trip to memory of their own.
struct Residuals {
  double* residuals;
  double* fitted;
  Checksums* checksums = nullptr;
};

struct ResidualSums {
  WideMatrix gradient;  // A' W r, for a plain factor only
  double norm;          // of sqrt(W) r
};

// Writes the response's residuals and fitted values. The sums are those of the
// working residuals r.
ResidualSums write_residuals(const Layout& layout, const Data& data,
                             const LeastSquares& solved, const Moments& moments,
                             const Residuals& out, const Context& context);

}  // namespace likelm
