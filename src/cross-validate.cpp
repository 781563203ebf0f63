// Bindings for leave-one-out and k-fold cross-validation.
#include "convert.h"
#include "core/model/deletion.h"
#include "core/model/folds.h"
#include "core/model/path.h"
#include "core/rows/rows.h"

using namespace likelm;
using namespace likelm::r;

// Of least squares, given the factor that `solved` it and its `effects`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_deletions(const Rcpp::List& design, const Rcpp::List& rows,
                         const Rcpp::List& solved, SEXP effects) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  Rcpp::NumericVector residuals = new_vector(data.count);
  Rcpp::NumericVector one_minus_h = new_vector(data.count);
  const Context context = current_context();
  const Factor factor = to_factor(solved);
  write_deletions(model, data, factor,
                  from_effects(factor, target_column(model),
                               to_effects(effects, factor), context),
                  {residuals.begin(), one_minus_h.begin()}, context);
  return List::create(Named("residuals") = residuals,
                      Named("one_minus_h") = one_minus_h);
}

// The `errors` of a path's fits and, if `by_row`, the last one's deletions.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_path_errors(const Rcpp::List& design, const Rcpp::List& rows,
                           const Rcpp::List& deletions, const Rcpp::List& path,
                           bool by_row) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  Rcpp::NumericVector residuals = new_vector(by_row ? data.count : 0);
  Rcpp::NumericVector one_minus_h = new_vector(residuals.size());
  Deletions<double> out{};
  if (by_row) out = {residuals.begin(), one_minus_h.begin()};
  const Eigen::VectorXd errors =
      path_errors(Layout(model), data,
                  {to_map(path["axes"]), to_matrix(path["effects"]),
                   to_matrix(path["shares"])},
                  {to_matrix(deletions["residuals"]).data(),
                   to_matrix(deletions["one_minus_h"]).data()},
                  out, current_context());
  return List::create(Named("errors") = from_vector(errors),
                      Named("residuals") = residuals,
                      Named("one_minus_h") = one_minus_h);
}

// A factor's codes for `size` rows dealt at random into `count` equal folds. It
// takes one uniform number a row, where sample() takes two or three.
// [[Rcpp::export]]
Rcpp::IntegerVector cpp_deal_folds(int size, int count) {
  Rcpp::IntegerVector codes(Rcpp::no_init(size));
  int* dealt = codes.begin();
  for (int i = 0; i < size; ++i) {
    dealt[i] = i % count + 1;
    std::swap(dealt[i], dealt[static_cast<int>(unif_rand() * (i + 1.0))]);
  }
  return codes;
}

// `folds` holds each row's fold, from 0 to count - 1.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_training_moments(const Rcpp::List& design,
                                const Rcpp::List& rows, SEXP folds, int count,
                                bool extended) {
  const Design model = to_design(design);
  const std::vector<Moments> found =
      training_moments(model, to_data(rows, model),
                       extended ? Precision::kExtended : Precision::kPlain,
                       {INTEGER_RO(folds), count}, current_context());
  List moments(count);
  for (int fold = 0; fold < count; ++fold) {
    moments[fold] = from_moments(found[fold]);
  }
  return moments;
}

// `map` has as many outputs for each fold, one fold after another.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_evaluate_folds(const Rcpp::List& design,
                                       const Rcpp::List& rows, SEXP folds,
                                       int count, const Rcpp::List& map) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  const Map outputs = to_map(map);
  Rcpp::NumericVector values =
      new_matrix(data.count, outputs.values.cols() / count);
  evaluate(Layout(model), data, {{outputs, false, values.begin()}},
           current_context(), {INTEGER_RO(folds), count});
  return values;
}
