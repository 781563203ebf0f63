// The second pass of a fit: its residuals, and the sums that refine it.
#pragma once

#include "core/design/pass.h"
#include "core/design/survey.h"
#include "core/solve/solution.h"

namespace likelm {

// Where to write a value for each position.
struct Residuals {
  double* residuals;
  double* fitted = nullptr;  // if they are wanted
  // If every row is in use, columns of doubles whose checksums are taken while
  // the rows are in cache.
  std::vector<Values> unsurveyed = {};
};

struct ResidualSums {
  ExtendedMatrix gradient;  // Z' A r, for a plain factor only
  double norm;              // of sqrt(A) r
  std::vector<std::uint64_t> checksums;
};

// Writes the response's residuals and fitted values. The sums are those of the
// working residuals r.
ResidualSums write_residuals(const Layout& layout, const Data& data,
                             const LeastSquares& solved, const Moments& moments,
                             const Residuals& out, const Context& context);

}  // namespace likelm
