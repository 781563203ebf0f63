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
  const Rcpp::IntegerVector dim = x.slot("Dim");
  SEXP starts = x.slot("p");
  SEXP rows = x.slot("i");
  SEXP values = x.slot("x");
  const SparseView view{dim.at(0), dim.at(1), INTEGER_RO(starts),
                        INTEGER_RO(rows), REAL_RO(values)};
  const auto is_row = [&view](int i) { return i >= 0 && i < view.rows; };
  const bool valid =
      view.cols >= 0 && Rf_xlength(starts) == view.cols + 1 &&
      view.starts[0] == 0 &&
      std::is_sorted(view.starts, view.starts + view.cols + 1) &&
      view.entries() <= std::min(Rf_xlength(rows), Rf_xlength(values)) &&
      std::all_of(view.row_of, view.row_of + Rf_xlength(rows), is_row);
  if (!valid) throw std::invalid_argument("the slots of `x` disagree");
  return view;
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
