// What a factor says of the user's columns. Vectors and matrices have a place
// for every column, and zeros at the aliased ones.
#pragma once

#include "core/solve/solution.h"

namespace likelm {

struct Estimates {
  ExtendedMatrix coef;
  ExtendedMatrix effects;  // root coef
  double residual_norm;    // the square root of the weighted RSS
  // Of the fit about its mean, or about 0 if it is not centred.
  double explained_norm;
  bool centred;  // whether the columns span the constant
};

Estimates estimate(const LeastSquares& solved, const Context& context);

// The coefficients of a solution on the user's columns.
ExtendedMatrix user_coef(const Factor& factor, const Solution& solution,
                         const Context& context);

// R U. An aliased column keeps its projection on the earlier ones.
ExtendedMatrix root(const Factor& factor, const Context& context);

// The inverse of the kept part of R.
ExtendedMatrix inverse_upper(const Factor& factor, const Context& context);

// The inverse of the kept part of the root: cov(coef) = sigma^2 times its
// product with its transpose.
ExtendedMatrix inverse_root(const Factor& factor, const Context& context);

// The three-term recurrence of the polynomials that are orthogonal over the
// rows (see Variable), given the factor of 1, x, x^2 and so on.
struct Recurrence {
  std::vector<double> alpha;
  std::vector<double> norm2;
};

Recurrence recurrence(const Factor& factor, const Context& context);

}  // namespace likelm
