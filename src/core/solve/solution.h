// Least squares for one target on a factor's columns. The fit's *effects*
// Q' sqrt(A) t are independent, each with the noise's variance.
#pragma once

#include "core/solve/factor.h"

namespace likelm {

struct Solution {
  Reduced target;
  ExtendedMatrix coef;  // of the working target on the working columns
  // Of the working target; 0 if it would be aliased as one more column.
  double residual_norm = 0.0;
};

Solution solve(const Design& design, const Factor& factor,
               const Moments& moments, const SparseColumn& target,
               const Context& context);

// The solution that has these effects, without its residual norm.
Solution from_effects(const Factor& factor, const SparseColumn& target,
                      const ExtendedMatrix& effects, const Context& context);

// One step of iterative refinement, given Z' A r for the solution's residuals.
void refine(Solution& solution, const Factor& factor,
            const ExtendedMatrix& gradient);

// A factor with the solutions that a fit reports from.
struct LeastSquares {
  Factor factor;
  Solution response;  // less the offsets
  Solution constant;
};

LeastSquares least_squares(const Design& design, const Moments& moments,
                           const Selection& which, const Context& context);

// Whether the moments had enough digits. Only extended ones can show aliasing.
bool is_reliable(const LeastSquares& solved, const Moments& moments);

}  // namespace likelm
