// Bindings for ridge penalties and Gaussian priors.
#include <numeric>

#include "convert.h"
#include "core/base/dense.h"
#include "core/model/span.h"
#include "core/model/spectrum.h"
#include "core/solve/estimates.h"
#include "core/solve/pivots.h"

using namespace likelm;
using namespace likelm::r;

namespace {

// From a list of `x`, its `columns` that have a prior, their `root`, and
// `flat`.
ShrunkRows to_shrunk_rows(const List& rows) {
  ShrunkRows found = {to_matrix(rows["x"]), to_indices(rows["columns"]),
                      to_matrix(rows["root"]), to_matrix(rows["flat"])};
  const auto is_outside = [&](Index j) { return j < 0 || j >= found.x.cols(); };
  if (found.root.size() != static_cast<Index>(found.columns.size()) ||
      found.flat.rows() != found.x.rows() ||
      std::any_of(found.columns.begin(), found.columns.end(), is_outside)) {
    throw std::invalid_argument("its parts do not fit together");
  }
  return found;
}

}  // namespace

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

// Places among the factor's columns, from 0.
// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_pivots(const Rcpp::List& factor, const Rcpp::List& moments,
                            int first) {
  const Factor columns = to_factor(factor);
  const Moments sums = to_moments(moments);
  if (sums.sums.rows() != columns.atoms) {
    throw std::invalid_argument("its parts do not fit together");
  }
  const std::vector<Index> order =
      pivoted_order(columns, sums, first, current_context());
  return {order.begin(), order.end()};
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_spectrum(const Rcpp::List& design, const Rcpp::List& solution,
                        const Rcpp::List& prior, bool complete) {
  const Factor factor = to_factor(solution["factor"]);
  const Spectrum found =
      spectrum(to_design(design), factor,
               to_effects(List(solution["precise"])["effects"], factor),
               {to_matrix(prior["mean"]), to_matrix(prior["root"])}, complete,
               current_context());
  return List::create(Named("values") = from_vector(found.values),
                      Named("effects") = from_vector(found.effects),
                      Named("log_flat_volume") = found.log_flat_volume,
                      Named("coef") = from_vector(found.coef),
                      Named("coef_axes") = from_matrix(found.coef_axes),
                      Named("mean_map") = from_map(found.mean_map),
                      Named("axes_map") = from_map(found.axes_map),
                      Named("kept_map") = from_map(found.kept_map));
}

// As cpp_column_norms() for a matrix, `beyond` each column's weighted `mean`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_matrix_norms(SEXP matrix, SEXP weights) {
  const auto x = to_matrix(matrix);
  const Eigen::VectorXd a = to_matrix(weights);
  if (a.size() != x.rows()) throw std::invalid_argument("a weight is missing");
  const double total = std::accumulate(a.data(), a.data() + a.size(), 0.0);
  Rcpp::NumericVector whole = new_vector(x.cols());
  Rcpp::NumericVector beyond = new_vector(x.cols());
  Rcpp::NumericVector mean = new_vector(x.cols());
  Eigen::VectorXd rest(x.rows());
  for (Index j = 0; j < x.cols(); ++j) {
    for (Index i = 0; i < x.rows(); ++i) rest[i] = x(i, j) - x(0, j);
    const double step = inner(a, rest) / total;
    for (Index i = 0; i < x.rows(); ++i) {
      rest[i] = (rest[i] - step) * std::sqrt(a[i]);
    }
    mean[j] = x(0, j) + step;
    beyond[j] = safe_norm(rest.data(), rest.size());
    whole[j] = std::hypot(beyond[j], mean[j] * std::sqrt(total));
    if (!std::isfinite(whole[j])) throw OutOfRange();
  }
  return List::create(Named("whole") = whole, Named("beyond") = beyond,
                      Named("mean") = mean);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_span(const Rcpp::List& rows, SEXP weights) {
  const Spanned found =
      span_of(to_shrunk_rows(rows), to_matrix(weights), current_context());
  return List::create(Named("along") = from_matrix(found.span.along),
                      Named("basis") = from_matrix(found.span.basis),
                      Named("coordinates") = from_matrix(found.coordinates),
                      Named("growth") = found.growth);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_project(const Rcpp::List& rows, SEXP along, SEXP basis) {
  const Projected found = project(to_shrunk_rows(rows), to_matrix(along),
                                  to_matrix(basis), current_context());
  return List::create(Named("coordinates") = from_matrix(found.coordinates),
                      Named("beyond") = from_vector(found.beyond));
}
