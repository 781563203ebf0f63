// Bindings from rows to moments, and from moments to a fit.
#include "core/model/fit.h"

#include "convert.h"
#include "core/moments/merge.h"

using namespace likelm;
using namespace likelm::r;

namespace {

List from_summary(const Design& design, const Moments& moments) {
  return List::create(Named("scaling") = from_scaling(design),
                      Named("moments") = from_moments(moments));
}

}  // namespace

// `names` go on the residuals and fitted values here, where it takes no copy.
// The fitted values are NULL unless they are `wanted`. The `checksums` are
// those of the columns `unsurveyed`, which are doubles and need not be finite.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit(const Rcpp::List& design, const Rcpp::List& rows, SEXP names,
                   const Rcpp::List& unsurveyed, bool wanted) {
  const Context context = current_context();
  Design model = to_unscaled_design(design);
  Data data = to_data(rows, model);
  data.is_surveyed = unsurveyed.size() == 0;
  Rcpp::NumericVector residuals = new_vector(data.count);
  Rcpp::RObject fitted;
  if (wanted) fitted = new_vector(data.count);
  const Residuals out = {residuals.begin(), wanted ? REAL(fitted) : nullptr,
                         to_values(unsurveyed, data.height)};
  const Fit fit = fit_rows(model, data, out, context);
  Rf_setAttrib(residuals, R_NamesSymbol, names);
  if (wanted) Rf_setAttrib(fitted, R_NamesSymbol, names);
  return List::create(
      Named("scaling") = from_scaling(model),
      Named("moments") = from_moments(fit.moments),
      Named("solution") = from_solution(model, fit.solved, context),
      Named("residuals") = residuals, Named("fitted") = fitted,
      Named("checksums") = from_checksums(fit.checksums));
}

// Extended moments, and the scaling that they are in. They are `mergeable` if
// more rows are to follow.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_summarize(const Rcpp::List& design, const Rcpp::List& rows,
                         bool mergeable) {
  Design model = to_unscaled_design(design);
  const Moments moments =
      summarize_rows(model, to_data(rows, model), mergeable, current_context());
  return from_summary(model, moments);
}

// Each part has a `design`, its `moments` and, for each variable, the places of
// its `levels` among those of `design`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_merge(const Rcpp::List& parts, const Rcpp::List& design) {
  std::vector<Part> all;
  for (const List part : parts) {
    all.push_back({to_design(part["design"]), to_moments(part["moments"]), {}});
    for (SEXP levels : List(part["levels"])) {
      all.back().levels.push_back(to_indices(levels));
    }
  }
  Design model = to_unscaled_design(design);
  const Moments moments = merge(std::move(all), model, current_context());
  return from_summary(model, moments);
}

// The solution for some of the design's columns, in any order; NULL for all.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_solve(const Rcpp::List& design, const Rcpp::List& moments,
                     SEXP columns, int saved_format = 0) {
  const Context context = current_context();
  Design model = to_design(design);
  model.saved_format = saved_format;
  const LeastSquares solved =
      least_squares(model, to_moments(moments), to_selection(columns), context);
  return from_solution(model, solved, context);
}

// The rank and the residuals' norm of each of some `models`, as a column. Each
// has a `pattern` and `intercept` that need no atom that the design lacks.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_solve_terms(const Rcpp::List& design,
                                    const Rcpp::List& moments,
                                    const Rcpp::List& models) {
  const Context context = current_context();
  Design model = to_design(design);
  const Moments sums = to_moments(moments);
  const SparseColumn target = target_column(model);
  Rcpp::NumericVector found = new_matrix(2, models.size());
  for (R_xlen_t i = 0; i < models.size(); ++i) {
    model.set_terms(to_terms(models[i]));
    const Factor factor = factorize(model, sums, {}, context);
    const Solution solution = solve(model, factor, sums, target, context);
    found[2 * i] = static_cast<double>(factor.kept().size());
    found[2 * i + 1] = solution.residual_norm * solution.target.scale;
  }
  return found;
}
