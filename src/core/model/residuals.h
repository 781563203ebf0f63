// The second pass of a fit: its residuals, and the sums that refine it.
#pragma once

#include "core/design/pass.h"
#include "core/design/survey.h"
#include "core/solve/solution.h"

namespace likelm {

// Where to write a value for each position. If every row is in use, the pass
// can also take their `checksums`, while the rows are in cache.
struct Residuals {
  double* residuals;
  double* fitted;
  Checksums* checksums = nullptr;
};

struct ResidualSums {
  ExtendedMatrix gradient;  // Z' A r, for a plain factor only
  double norm;              // of sqrt(A) r
};

// Writes the response's residuals and fitted values. The sums are those of the
// working residuals r.
ResidualSums write_residuals(const Layout& layout, const Data& data,
                             const LeastSquares& solved, const Moments& moments,
                             const Residuals& out, const Context& context);

}  // namespace likelm
