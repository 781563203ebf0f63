// Bindings that make maps and apply them to rows.
#include "core/rows/rows.h"

#include <deque>

#include "convert.h"
#include "core/design/columns.h"
#include "core/design/scaling.h"

using namespace likelm;
using namespace likelm::r;

// A factor that is trimmed already comes with its `relations`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_directions(const Rcpp::List& factor, SEXP relations) {
  const Context context = current_context();
  Trimmed trimmed = {to_factor(factor), {}};
  if (Rf_isNull(relations)) {
    trimmed = trim(trimmed.factor, context);
  } else {
    trimmed.relations = to_sparse(relations, trimmed.factor.atoms);
  }
  const Directions found = directions(trimmed, context);
  return List::create(Named("root") = from_map(found.root),
                      Named("defect") = from_map(found.defect));
}

// The map to the model matrix's `columns` times `coef`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_column_map(const Rcpp::List& design, SEXP columns, SEXP coef) {
  const Design model = to_design(design);
  return from_extended(product(model_columns(model, to_selection(columns)),
                               model.size(), to_extended(coef)));
}

// The map to the mean at `coef`, offsets included.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_mean_map(const Rcpp::List& design, SEXP coef) {
  const Design model = to_design(design);
  ExtendedMatrix map = to_dense({target_column(model)}, model.size());
  map *= -1.0;
  map += to_dense({response_column(model)}, model.size());
  map += product(model_columns(model), model.size(), to_extended(coef));
  return from_extended(map);
}

// The model matrix `x` of these rows. A design that has no `scaling` gets one.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_model_matrix(const Rcpp::List& design, const Rcpp::List& rows) {
  const bool scaled = design.containsElementNamed("scaling");
  Design model = scaled ? to_design(design) : to_unscaled_design(design);
  const Data data = to_data(rows, model);
  if (!scaled) choose_scaling(model, data, data.count);
  const SparseMatrix columns = model_columns(model);
  Rcpp::NumericVector x =
      new_matrix(data.count, static_cast<Index>(columns.size()));
  write_columns(Layout(model), data, columns, x.begin(), current_context());
  return List::create(Named("x") = x,
                      Named("scaling") = scaled ? List() : from_scaling(model));
}

// a b in extended arithmetic.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_product(SEXP a, SEXP b) {
  return from_extended(
      product(to_extended(a), to_extended(b), current_context()));
}

// For each of `maps`, its outputs or, where `squared`, the sum of their
// squares. Several outputs make a matrix.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_evaluate(const Rcpp::List& design, const Rcpp::List& rows,
                        const Rcpp::List& maps,
                        const std::vector<bool>& squared) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  List results(maps.size());
  std::deque<Map> kept;
  std::vector<Output> outputs;
  for (R_xlen_t i = 0; i < maps.size(); ++i) {
    const Map& map = kept.emplace_back(to_map(maps[i]));
    const Index cols = squared.at(i) ? 1 : map.values.cols();
    results[i] =
        cols == 1 ? new_vector(data.count) : new_matrix(data.count, cols);
    outputs.push_back({map, squared[i], REAL(results[i])});
  }
  evaluate(Layout(model), data, outputs, current_context());
  return results;
}
