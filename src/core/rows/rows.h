// Results with a value for each row. Outputs are by position, and a row's value
// never depends on the other rows.
#pragma once

#include "core/design/pass.h"
#include "core/solve/maps.h"

namespace likelm {

// Where to write Z map or, if `squared`, the squared norm of each of its rows.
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

}  // namespace likelm
