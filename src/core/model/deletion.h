// Leave-one-out errors without refitting. A linear fit to the other rows misses
// row i by r_i / (1 - h_i), for its residual r and its leverage h. The divisor
// is the row's *slack*.
#pragma once

#include "core/design/pass.h"
#include "core/factor/maps.h"

namespace likelm {

// A residual and a slack for each position.
template <class Number>
struct Deletions {
  Number* residuals;
  Number* slack;
};

// Those of least squares on all of the design's columns. The slack keeps its
// digits when it is small, and is 0 where the other rows cannot predict a row.
void write_deletions(const Design& design, const Data& data,
                     const Factor& factor, const Solution& solution,
                     Deletions<double> out, const Context& context);

}  // namespace likelm
