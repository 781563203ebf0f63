// Bindings for a model with an absorbed factor, whose levels are the `groups`.
#include "core/many/absorb.h"

#include "convert.h"
#include "core/solve/estimates.h"

using namespace likelm;
using namespace likelm::r;

namespace {

// One output's sums, as R keeps them: a column a group, of hi and then lo.
constexpr Index kKeptStride = 4;

// They are negated, so as to add the means that they would have subtracted.
Rcpp::NumericVector from_sums(SumsView sums, Index count) {
  Rcpp::NumericVector kept = new_matrix(kKeptStride, count);
  double* out = kept.begin();
  for (Index g = 0; g < count; ++g) {
    const In own = sums.from(0, g);
    for (const double* plane : {own.hi, own.lo}) {
      *out++ = plane[0];
      *out++ = -plane[1];
    }
  }
  return kept;
}

}  // namespace

// As cpp_fit(). The design's `first` columns are effects, and `root` is
// inverse_root() for the others. The `sums` turn `mean_map` into
// the mean. Some of the `groups` may have no weight, and are not counted.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_within(const Rcpp::List& design, const Rcpp::List& rows,
                          const Rcpp::List& groups, int first, SEXP names) {
  const Context context = current_context();
  Design model = to_unscaled_design(design);
  const Data data = to_data(rows, model);
  const Groups by = to_groups(groups, data);
  Rcpp::NumericVector residuals = new_vector(data.count);
  Rcpp::NumericVector fitted = new_vector(data.count);
  const WithinFit fit = fit_within(model, data, by, context);

  const Layout layout = within_layout(model);
  Map map = without_constant(
      residual_map(fit.solved.factor, fit.solved.response).values);
  map.values *= fit.solved.response.target.scale;
  const GroupSums sums(fit.atoms, map.values, layout, data, by, context);
  evaluate_within(layout, data, by, map, sums.view(), false, residuals.begin(),
                  context);
  const Source& response = data.sources[model.response];
  const Index tasks = task_count(10.0 * static_cast<double>(data.count), 8);
  context.run(tasks, [&, from = residuals.begin(), to = fitted.begin()](
                         Index task, const Tick& /*tick*/) {
    const Index end = data.count * (task + 1) / tasks;
    for (Index i = data.count * task / tasks; i < end; ++i) {
      to[i] = response[data.row(i)] - from[i];
    }
  });
  Rf_setAttrib(residuals, R_NamesSymbol, names);
  Rf_setAttrib(fitted, R_NamesSymbol, names);
  Map mean = {to_dense({response_column(model)}, model.size()),
              Precision::kExtended};
  map.values *= -1.0;
  mean.values += map.values;
  int weighed = 0;
  for (Index g = 0; g < by.count; ++g) {
    weighed += std::isnan(*sums.view().from(0, g).hi) ? 0 : 1;
  }
  return List::create(
      Named("scaling") = from_scaling(model), Named("groups") = weighed,
      Named("moments") =
          List::create(Named("count") = fit.moments.count,
                       Named("log_weight") = fit.moments.log_weight.hi,
                       Named("weight_scale") = fit.moments.weight_scale),
      Named("root") = from_extended(
          inverse_root(trailing(fit.solved.factor, first), context)),
      Named("solution") = from_solution(model, fit.solved, context, true),
      Named("mean_map") = from_map(mean),
      Named("sums") = from_sums(sums.view(), by.count),
      Named("residuals") = residuals, Named("fitted") = fitted);
}

// The one output of `map`, moved by the `sums` that cpp_fit_within() gave.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_within_mean(const Rcpp::List& design,
                                    const Rcpp::List& rows,
                                    const Rcpp::List& groups, SEXP map,
                                    SEXP sums) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  const Groups by = to_groups(groups, data);
  const Map mean = {to_extended(map), Precision::kExtended};
  const auto kept = to_matrix(sums);
  if (kept.size() != kKeptStride * by.count || mean.values.cols() != 1) {
    throw std::invalid_argument("its sums are not those of its groups");
  }
  Rcpp::NumericVector values = new_vector(data.count);
  evaluate_within(within_layout(model), data, by, mean,
                  {kept.data(), kept.data() + kKeptStride / 2, kKeptStride},
                  false, values.begin(), current_context());
  return values;
}

// Each group's weighted mean of what the columns times `coef` leave of the
// target.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_group_effects(const Rcpp::List& design,
                                      const Rcpp::List& rows,
                                      const Rcpp::List& groups, SEXP coef) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  const Groups by = to_groups(groups, data);
  ExtendedMatrix left =
      product(model_columns(model), model.size(), to_extended(coef));
  left *= -1.0;
  left += to_dense({target_column(model)}, model.size());
  const Context context = current_context();
  const Layout layout = within_layout(model);
  const GroupSums sums(GroupSums(layout, data, by, context),
                       without_constant(left).values, layout, data, by,
                       context);
  Rcpp::NumericVector means = new_vector(by.count);
  for (Index g = 0; g < by.count; ++g) {
    const In own = sums.view().from(0, g);
    const Extended factor = {own.hi[0], own.lo[0]};
    means[g] = (left(0) - factor * Extended{own.hi[1], own.lo[1]}).hi;
  }
  return means;
}

// The outputs of `map` for `new_rows`, less their means in the same group of
// `rows`: as a matrix or, if `squared`, as the sum of their squares.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_within(const Rcpp::List& design, const Rcpp::List& rows,
                               const Rcpp::List& groups,
                               const Rcpp::List& new_rows,
                               const Rcpp::List& new_groups, SEXP map,
                               bool squared) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  const Data wanted = to_data(new_rows, model);
  const ExtendedMatrix outputs = to_extended(map);
  Rcpp::NumericVector values = squared
                                   ? new_vector(wanted.count)
                                   : new_matrix(wanted.count, outputs.cols());
  deviations(within_layout(model), data, to_groups(groups, data), wanted,
             to_groups(new_groups, wanted), outputs, squared, values.begin(),
             current_context());
  return values;
}
