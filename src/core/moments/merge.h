// The union of moments that were taken apart, each with its own shifts, scales
// and factor levels.
#pragma once

#include "core/moments/moments.h"

namespace likelm {

struct Part {
  Design design;
  Moments moments;
  // For each factor, the place of each of its levels in the union.
  std::vector<std::vector<Index>> levels;
};

// Centres `design`, which has the union's levels, on all the rows, and returns
// their moments in its atoms. One part alone is just put in other levels.
Moments merge(std::vector<Part> parts, Design& design, const Context& context);

}  // namespace likelm
