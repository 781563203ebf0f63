// The union of moments that were taken apart, each with its own shifts, scales
// and factor levels.
#pragma once

#include "core/design/cells.h"
#include "core/moments/moments.h"

namespace likelm {

struct Part {
  Design design;
  Moments moments;
  LevelPlaces levels;  // in the union
};

// Centres `design`, which has the union's levels, on all the rows, and returns
// their moments in its atoms. One part alone is just put in other levels.
Moments merge(std::vector<Part> parts, Design& design, const Context& context);

}  // namespace likelm
