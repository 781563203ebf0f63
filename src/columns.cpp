// Bindings that look at R's columns before there is a design.
#include <Rversion.h>

#include "convert.h"
#include "core/design/groups.h"

using namespace likelm;
using namespace likelm::r;

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_survey(const Rcpp::List& columns, int height,
                      bool summed = true) {
  const Findings found =
      survey(to_values(columns, height), height, summed, current_context());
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
  Numbering number;
  std::vector<int> first;
  Rcpp::IntegerVector codes(Rcpp::no_init(strings.size()));
  for (R_xlen_t i = 0, size = strings.size(); i < size; ++i) {
    const int known = number.count();
    codes[i] = number(reinterpret_cast<std::uintptr_t>(text[i])) + 1;
    if (number.count() > known) first.push_back(static_cast<int>(i + 1));
  }
  return List::create(Named("codes") = codes, Named("first") = first);
}

// The group `of` each row, from 0 in the order of the `labels`, and an
// `example` row of each group. A row that is not `used` gets group 0.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_number_groups(SEXP labels, SEXP used) {
  const Source source = to_source(labels);
  if (source.absent()) throw std::invalid_argument("a label is not a number");
  Rcpp::IntegerVector of(Rf_xlength(labels));
  const std::vector<int> examples =
      number_groups(source, to_rows_in_use(used, of.size()), of.begin());
  return List::create(Named("of") = of, Named("example") = examples);
}

// Which of a list's values are more than numbers with no attributes. Only those
// can need checking or converting.
// [[Rcpp::export(rng = false)]]
std::vector<int> which_not_plain(SEXP values) {
  std::vector<int> places;
  for (int i = 0; TYPEOF(values) == VECSXP && i < Rf_length(values); ++i) {
    SEXP x = VECTOR_ELT(values, i);
#if R_VERSION >= R_Version(4, 5, 0)
    const bool bare = !ANY_ATTRIB(x);
#else
    const bool bare = Rf_isNull(ATTRIB(x));
#endif
    const bool numeric = TYPEOF(x) == REALSXP || TYPEOF(x) == INTSXP;
    if (!bare || !numeric) places.push_back(i + 1);
  }
  return places;
}

// A copy that nothing can change in place.
// [[Rcpp::export(rng = false)]]
SEXP cpp_copy(SEXP value) { return Rf_duplicate(value); }
