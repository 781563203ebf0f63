// Between R's lists and the core's types. The lists' fields are the saved
// format of fits and moments. A field that is missing or misspelt is an error.
#pragma once

#include <Rcpp/Lightest>

#include "core/design/groups.h"
#include "core/design/survey.h"
#include "core/solve/maps.h"
#include "options.h"

namespace likelm::r {

using Rcpp::List;
using Rcpp::Named;

SEXP field(SEXP list, const char* name);
// NULL if it is left out.
SEXP optional_field(SEXP list, const char* name);

Design to_design(const List& design);
// For a design that is about to be centred anew.
Design to_unscaled_design(const List& design);
// From the `pattern` and `intercept` of a design.
std::vector<Term> to_terms(const List& design);
// Borrows the columns, so `rows` must outlive the result.
Data to_data(const List& rows, const Design& design);
// With no columns.
Data to_rows_in_use(SEXP used, Index height);
Groups to_groups(const List& groups, const Data& data);
Source to_source(SEXP values);
std::vector<Values> to_values(const List& columns, Index height);
Eigen::Map<const Eigen::MatrixXd> to_matrix(SEXP values);
// From a numeric matrix, or a list of `hi` and `lo`.
ExtendedMatrix to_extended(SEXP matrix);
SparseMatrix to_sparse(SEXP from, Index height);
// A map without `lo` is applied at plain precision.
Map to_map(const List& map);
Moments to_moments(const List& moments);
Factor to_factor(const List& factor);
// From `hi` and perhaps `lo`: one for each of the factor's columns.
ExtendedMatrix to_effects(SEXP effects, const Factor& factor);
// From R's indices, which start at 1.
std::vector<Index> to_indices(SEXP indices);
Selection to_selection(SEXP which);

Rcpp::NumericVector from_vector(
    const Eigen::Ref<const Eigen::VectorXd>& values);
Rcpp::NumericMatrix from_matrix(
    const Eigen::Ref<const Eigen::MatrixXd>& values);
List from_extended(const ExtendedMatrix& matrix,
                   Precision precision = Precision::kExtended);
// Cut to the 53 bits that a double holds.
Rcpp::NumericVector from_checksums(const std::vector<std::uint64_t>& checksums);
List from_sparse(const SparseMatrix& matrix);
List from_map(const Map& map);
List from_scaling(const Design& design);
List from_moments(const Moments& moments);
List from_factor(const Factor& factor);
List from_solution(const Design& design, const LeastSquares& solved,
                   const Context& context, bool within = false);

// Not initialised: the core writes every value.
Rcpp::NumericVector new_vector(Index size);
Rcpp::NumericVector new_matrix(Index rows, Index cols);

}  // namespace likelm::r
