// Bindings that make maps and apply them to rows.
#include "core/rows/rows.h"

#include "convert.h"

using namespace likelm;
using namespace likelm::r;

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_directions(const Rcpp::List& factor,
                          const Rcpp::List& settings) {
  const Directions found = directions(to_factor(factor), to_context(settings));
  return List::create(Named("spread") = from_map(found.spread),
                      Named("defect") = from_map(found.defect));
}

// The map to the model matrix's `columns` times `coef`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_column_map(const Rcpp::List& design, SEXP columns, SEXP coef) {
  const Design model = to_design(design);
  return from_wide(
      product(to_columns(model, columns), model.size(), to_wide(coef)));
}

// a b in wide arithmetic.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_product(SEXP a, SEXP b, const Rcpp::List& settings) {
  return from_wide(product(to_wide(a), to_wide(b), to_context(settings)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_evaluate(const Rcpp::List& design,
                                 const Rcpp::List& rows, const Rcpp::List& map,
                                 const Rcpp::List& settings) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  const Map outputs = to_map(map);
  Rcpp::NumericVector values = new_vector(data.count * outputs.values.cols());
  evaluate(Layout(model), data, outputs, values.begin(), to_context(settings));
  return values;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_squared_norms(const Rcpp::List& design,
                                      const Rcpp::List& rows,
                                      const Rcpp::List& map,
                                      const Rcpp::List& settings) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  Rcpp::NumericVector values = new_vector(data.count);
  squared_norms(Layout(model), data, to_map(map), values.begin(),
                to_context(settings));
  return values;
}
