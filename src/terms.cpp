// Bindings for taking a fit apart by terms.
#include "convert.h"
#include "core/factor/estimates.h"

using namespace likelm;
using namespace likelm::r;

// The coefficients with all their digits, which the columns of a polynomial
// need if they are to be summed.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_wide_coef(const Rcpp::List& factor) {
  return from_wide(estimate(to_factor(factor), current_context()).coef);
}

// Likewise the inverse of the root, with zeros at the aliased columns.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_wide_inverse(const Rcpp::List& factor) {
  return from_wide(inverse_root(to_factor(factor), current_context()));
}
