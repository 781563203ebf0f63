// Bindings for ridge penalties and Gaussian priors.
#include "convert.h"
#include "core/base/dense.h"
#include "core/model/spectrum.h"
#include "core/solve/estimates.h"

using namespace likelm;
using namespace likelm::r;

// Each column's weighted norm, `whole` and beyond its part along the first.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_column_norms(const Rcpp::List& factor) {
  ExtendedMatrix columns = root(to_factor(factor), current_context());
  const auto norms = [&columns] {
    return from_vector(column_norms(columns.hi()));
  };
  const Rcpp::NumericVector whole = norms();
  columns.hi().topRows(std::min<Index>(1, columns.rows())).setZero();
  return List::create(Named("whole") = whole, Named("beyond") = norms());
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_spectrum(const Rcpp::List& design, const Rcpp::List& solution,
                        const Rcpp::List& prior, bool complete) {
  const Factor factor = to_factor(solution["factor"]);
  const Spectrum found =
      spectrum(to_design(design), factor, to_effects(solution, factor),
               {to_matrix(prior["mean"]), to_matrix(prior["root"])}, complete,
               current_context());
  return List::create(Named("values") = from_vector(found.values),
                      Named("effects") = from_vector(found.effects),
                      Named("log_flat_volume") = found.log_flat_volume,
                      Named("coef") = from_vector(found.coef),
                      Named("coef_axes") = from_matrix(found.coef_axes),
                      Named("mean_map") = from_map(found.mean_map),
                      Named("axes_map") = from_map(found.axes_map));
}
