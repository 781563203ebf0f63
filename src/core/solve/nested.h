// Polynomial contrasts are orthogonal over all of a factor's levels. In a / b,
// each level of a has only some of b's, and on those the polynomials agree to
// more digits the more levels there are. So they do in x * b, if x is zero at
// many levels. Past about 25 levels, that can cost the rank, and the
// coefficients of the other terms too.
#pragma once

#include "core/solve/factor.h"

namespace likelm {

struct NestedPolynomials : std::range_error {
  NestedPolynomials() : std::range_error("nested contrasts are too alike") {}
};

// Throws if that may have left fewer than 10 digits. It happens long after lm()
// has lost the rank.
void check_nested(const Design& design, const Factor& factor);

}  // namespace likelm
