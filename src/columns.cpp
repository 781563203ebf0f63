// Bindings that look at R's columns before there is a design.
#include <unordered_map>

#include "convert.h"

using namespace likelm;
using namespace likelm::r;

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_survey(const Rcpp::List& columns, int height) {
  const Findings found =
      survey(to_values(columns, height), height, current_context());
  return List::create(Named("checksums") = from_checksums(found.checksums),
                      Named("missing") = Rcpp::LogicalVector(
                          found.missing.begin(), found.missing.end()),
                      Named("infinite") = Rcpp::LogicalVector(
                          found.infinite.begin(), found.infinite.end()));
}

// Numbers strings in their order of appearance. R keeps one copy of each string
// in each encoding, so comparing addresses is enough.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_number_strings(const Rcpp::CharacterVector& strings) {
  const SEXP* text = STRING_PTR_RO(strings);
  std::unordered_map<SEXP, int> seen;
  std::vector<int> first;
  Rcpp::IntegerVector codes(Rcpp::no_init(strings.size()));
  for (R_xlen_t i = 0, size = strings.size(); i < size; ++i) {
    const auto [at, is_new] = seen.try_emplace(text[i], seen.size() + 1);
    if (is_new) first.push_back(static_cast<int>(i + 1));
    codes[i] = at->second;
  }
  return List::create(Named("codes") = codes, Named("first") = first);
}

// A copy that nothing can change in place.
// [[Rcpp::export(rng = false)]]
SEXP cpp_copy(SEXP value) { return Rf_duplicate(value); }
