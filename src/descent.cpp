#include "core/descent/descent.h"

#include <algorithm>
#include <stdexcept>

#include "convert.h"

namespace {

using likelm::descent::DenseView;
using likelm::descent::Method;
using likelm::descent::SparseView;
using likelm::descent::VectorView;

// Slots can be assigned without validation, so their indices are checked here.
SparseView view_sparse(const Rcpp::S4& x) {
  const auto indices = [&x](const char* name) {
    SEXP slot = x.slot(name);
    return Eigen::Map<const Eigen::ArrayXi>(INTEGER_RO(slot), Rf_xlength(slot));
  };
  const auto dim = indices("Dim");
  const auto start = indices("p");
  const auto row = indices("i");
  SEXP values = x.slot("x");
  const Eigen::Index p = dim[1];
  const bool valid = start.size() == p + 1 && start[0] == 0 &&
                     (start.head(p) <= start.tail(p)).all() &&
                     start[p] <= std::min(row.size(), Rf_xlength(values)) &&
                     (row >= 0 && row < dim[0]).all();
  if (!valid) throw std::invalid_argument("the slots of `x` disagree");
  return {dim[0], p, start[p], start.data(), row.data(), REAL_RO(values)};
}

}  // namespace

// `x` is a matrix of doubles or a dgCMatrix, with a row for each of `y`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_descent(SEXP x, SEXP y, bool conjugate, double tolerance,
                       int max_iterations) {
  const likelm::descent::Settings settings{
      conjugate ? Method::kConjugateGradients : Method::kGradientDescent,
      tolerance, max_iterations, likelm::r::current_context()};
  const auto fit_to = [&](const auto& view) {
    return likelm::descent::fit(view, VectorView(REAL_RO(y), Rf_xlength(y)),
                                settings);
  };
  const auto fit = Rf_isMatrix(x)
                       ? fit_to(DenseView(REAL_RO(x), Rf_nrows(x), Rf_ncols(x)))
                       : fit_to(view_sparse(x));

  return Rcpp::List::create(
      Rcpp::Named("coef") = likelm::r::from_vector(fit.coef),
      Rcpp::Named("residuals") = likelm::r::from_vector(fit.residuals),
      Rcpp::Named("sigma") = fit.sigma,
      Rcpp::Named("converged") = fit.converged,
      Rcpp::Named("cancellation") = fit.cancellation,
      Rcpp::Named("gradient") = fit.gradient);
}
