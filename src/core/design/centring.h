// How a column x becomes well-scaled pieces: P_0 = 1, and
//
//   P_k+1 = P_k (x - shift_k) / scale_k.
//
// This is storage only: any shifts and scales give the same model.
#pragma once

#include <algorithm>
#include <vector>

#include "core/kernels/kernels.h"

namespace likelm {

struct Step {
  double shift = 0.0;
  double scale = 1.0;  // a power of two
};

struct Centring {
  // One step gives the powers of a centred value, and more a Newton basis.
  std::vector<Step> steps;
  // If the shifts are values of x: those, and one more. The first is nearest
  // zero, and each later one is where its piece is largest (Leja's order). So a
  // polynomial is nowhere in the rows much larger than it is at the nodes, and
  // they can stand for the rows in a merge. Too few nodes are all of x's
  // values, and the later pieces are then zero in every row.
  std::vector<double> nodes;

  Step step(Index k) const {
    return steps[std::min<std::size_t>(k, steps.size() - 1)];
  }

  // Keeps up to degree + 1 nodes of the values so far, and their steps.
  void add(double x, Index degree);
};

// The largest power of two up to |x| whose inverse is a double too; 1 for 0.
double power_below(double x);

}  // namespace likelm
