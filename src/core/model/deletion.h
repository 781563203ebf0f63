// Leave-one-out errors without refitting. A linear fit to the other rows misses
// row i by r_i / (1 - h_i), for its residual r and its leverage h.
#pragma once

#include "core/design/pass.h"
#include "core/solve/maps.h"

namespace likelm {

// r and 1 - h for each position.
template <class Number>
struct Deletions {
  Number* residuals;
  Number* one_minus_h;
};

// Those of least squares on all of the design's columns. 1 - h keeps its
// digits when it is small, and is 0 where the other rows cannot predict a row.
void write_deletions(const Design& design, const Data& data,
                     const Factor& factor, const Solution& solution,
                     Deletions<double> out, const Context& context);

}  // namespace likelm
