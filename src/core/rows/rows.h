// Results with a value for each row. Outputs are by position, and a row's value
// never depends on the other rows.
#pragma once

#include "core/design/pass.h"
#include "core/design/survey.h"
#include "core/factor/maps.h"

namespace likelm {

// Where to write A map or, if `squared`, the squared norm of each of its rows.
struct Output {
  const Map& map;
  bool squared;
  double* out;
};

// Writes all the outputs in one pass. With folds, an unsquared map's columns
// are in equal groups, and a row gets those of its own fold.
void evaluate(const Layout& layout, const Data& data,
              const std::vector<Output>& outputs, const Context& context,
              const Folds& folds = {});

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

// Writes the factor's residuals and fitted values. The sums are those of the
// working residuals r.
ResidualSums write_residuals(const Layout& layout, const Data& data,
                             const Factor& factor, double weight_scale,
                             const Residuals& out, const Context& context);

}  // namespace likelm
