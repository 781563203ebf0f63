// Bindings for many fits at once: by group, and of several responses.
#include "convert.h"
#include "core/many/by-group.h"
#include "core/many/responses.h"
#include "core/model/likelihood.h"

using namespace likelm;
using namespace likelm::r;

namespace {

// R's side of a FitTable: `overall` has a column for each fit.
struct Results {
  Results(Index fits, Index columns)
      : coef(new_matrix(fits, columns)),
        errors(new_matrix(fits, columns)),
        overall(new_matrix(Overall::kSize, fits)),
        table{{coef.begin(), fits, columns},
              {errors.begin(), fits, columns},
              reinterpret_cast<Overall*>(overall.begin()),
              NA_REAL} {
    static_assert(sizeof(Overall) == Overall::kSize * sizeof(double));
    overall.attr("dimnames") =
        List::create(Rcpp::CharacterVector::create(
                         "count", "rank", "centred", "residual_norm",
                         "explained_norm", "log_weight", "total_weight"),
                     R_NilValue);
  }

  List list() const {
    return List::create(Named("coef") = coef, Named("errors") = errors,
                        Named("overall") = overall);
  }

  Rcpp::NumericVector coef;
  Rcpp::NumericVector errors;
  Rcpp::NumericVector overall;
  FitTable table;
};

Rcpp::NumericVector missing_values(Index size) {
  Rcpp::NumericVector values = new_vector(size);
  std::fill(values.begin(), values.end(), NA_REAL);
  return values;
}

Source to_responses(SEXP responses, const Data& data, Index count) {
  if (Rf_xlength(responses) != data.height * count) {
    throw std::invalid_argument("the responses are not those of the rows");
  }
  return to_source(responses);
}

double finite_or_missing(double x) { return std::isfinite(x) ? x : NA_REAL; }

const Overall* to_overall(SEXP overall) {
  const auto matrix = to_matrix(overall);
  if (matrix.rows() != Overall::kSize) {
    throw std::invalid_argument("its table has the wrong shape");
  }
  return reinterpret_cast<const Overall*>(matrix.data());
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_groups(const Rcpp::List& design, const Rcpp::List& rows,
                          const Rcpp::List& groups) {
  const Design model = to_unscaled_design(design);
  const Data data = to_data(rows, model);
  const Groups by = to_groups(groups, data);
  Results results(by.count, Rf_xlength(design["assign"]));
  fit_groups(model, data, by, results.table, current_context());
  return results.list();
}

// What the fit to each group of `rows` says of its `new_rows`, with NA for
// those out of use. See RowResults.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_evaluate_groups(const Rcpp::List& design, const Rcpp::List& rows,
                               const Rcpp::List& groups,
                               const Rcpp::List& new_rows,
                               const Rcpp::List& new_groups, bool uncertain) {
  const Design model = to_unscaled_design(design);
  const Data data = to_data(rows, model);
  const Data wanted = to_data(new_rows, model);
  Rcpp::NumericVector values = missing_values(wanted.height);
  Rcpp::NumericVector variances = missing_values(uncertain ? wanted.height : 0);
  Rcpp::NumericVector defects = missing_values(variances.size());
  evaluate_groups(model, data, to_groups(groups, data), wanted,
                  to_groups(new_groups, wanted),
                  {values.begin(), uncertain ? variances.begin() : nullptr,
                   defects.begin()},
                  current_context());
  return List::create(Named("mean") = values,
                      Named("unit_variance") = variances,
                      Named("defect") = defects);
}

// The design's own response may be any. `mean_map` has an output for each
// column of `responses`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_responses(const Rcpp::List& design, const Rcpp::List& rows,
                             SEXP responses) {
  const Context context = current_context();
  Design model = to_unscaled_design(design);
  const Data data = to_data(rows, model);
  Fit fit = {summarize_rows(model, data, false, context), {}};
  fit.solved = least_squares(model, fit.moments, {}, context);
  const Index count = Rf_ncols(responses);
  Results results(count, fit.solved.factor.columns());
  Rcpp::NumericVector hi = new_matrix(model.size(), count);
  Rcpp::NumericVector lo = new_matrix(model.size(), count);
  fit_responses(model, data, fit, to_responses(responses, data, count),
                results.table, {hi.begin(), lo.begin(), model.size()}, context);
  return List::create(
      Named("scaling") = from_scaling(model),
      Named("moments") = from_moments(fit.moments),
      Named("solution") = from_solution(model, fit.solved, context),
      Named("table") = results.list(),
      Named("mean_map") = List::create(Named("hi") = hi, Named("lo") = lo));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_response_residuals(const Rcpp::List& design,
                                           const Rcpp::List& rows,
                                           SEXP responses,
                                           const Rcpp::List& mean_map) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  const Map means = to_map(mean_map);
  const Index count = means.values.cols();
  Rcpp::NumericVector residuals = new_matrix(data.count, count);
  response_residuals(Layout(model), data, to_responses(responses, data, count),
                     0, means, residuals.begin(), current_context());
  return residuals;
}

// For each fit, what summary() and logLik() would say. An exact fit has no
// test, and one with no rows has nothing.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_statistics(SEXP overall) {
  const Overall* fits = to_overall(overall);
  const Index count = Rf_ncols(overall);
  Rcpp::NumericVector sigma = missing_values(count);
  Rcpp::NumericVector r_squared = missing_values(count);
  Rcpp::NumericVector adjusted = missing_values(count);
  Rcpp::NumericVector f = missing_values(count);
  Rcpp::NumericVector loglik = missing_values(count);
  for (Index k = 0; k < count; ++k) {
    const Overall& fit = fits[k];
    if (fit.count == 0.0) continue;
    const double terms = fit.rank - fit.centred;
    const double df = fit.count - fit.rank;
    const double odds = std::pow(fit.residual_norm / fit.explained_norm, 2);
    sigma[k] = finite_or_missing(fit.sigma());
    loglik[k] = log_likelihood(fit.residual_norm,
                               fit.residual_norm / std::sqrt(fit.count),
                               fit.count, fit.log_weight);
    r_squared[k] = adjusted[k] = 0.0;
    if (terms == 0.0) continue;
    r_squared[k] = finite_or_missing(1.0 / (1.0 + odds));
    adjusted[k] =
        finite_or_missing(1.0 - (df + terms) / df / (1.0 + 1.0 / odds));
    f[k] = finite_or_missing(df / terms / odds);
  }
  return List::create(Named("r.squared") = r_squared,
                      Named("adj.r.squared") = adjusted, Named("sigma") = sigma,
                      Named("statistic") = f, Named("logLik") = loglik);
}

// Each coefficient's t test, one fit after another.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_coef_tests(SEXP coef, SEXP errors, SEXP overall) {
  const Overall* fits = to_overall(overall);
  const auto values = to_matrix(coef);
  const auto sds = to_matrix(errors);
  if (values.rows() != Rf_ncols(overall) || sds.size() != values.size()) {
    throw std::invalid_argument("its tables do not fit together");
  }
  Rcpp::NumericVector t = missing_values(values.size());
  Rcpp::NumericVector p = missing_values(values.size());
  for (Index k = 0, at = 0; k < values.rows(); ++k) {
    for (Index j = 0; j < values.cols(); ++j, ++at) {
      if (!(sds(k, j) > 0.0)) continue;
      t[at] = values(k, j) / sds(k, j);
      p[at] = 2.0 * R::pt(-std::abs(t[at]), fits[k].count - fits[k].rank, 1, 0);
    }
  }
  return List::create(Named("statistic") = t, Named("p.value") = p);
}
