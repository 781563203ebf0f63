// The names of a design's columns, as model.matrix() gives them.
#include <string>
#include <string_view>

#include "convert.h"

using namespace likelm::r;

namespace {

// As paste(): the result is native unless a part has a declared encoding.
SEXP pasted(SEXP first, const char* between, SEXP second) {
  const auto either_is = [&](cetype_t encoding) {
    return Rf_getCharCE(first) == encoding || Rf_getCharCE(second) == encoding;
  };
  const cetype_t encoding = either_is(CE_BYTES) ? CE_BYTES
                            : either_is(CE_UTF8) || either_is(CE_LATIN1)
                                ? CE_UTF8
                                : CE_NATIVE;
  const auto text = [encoding](SEXP part) -> std::string {
    return encoding == CE_UTF8 ? Rf_translateCharUTF8(part) : CHAR(part);
  };
  return Rf_mkCharCE((text(first) + between + text(second)).c_str(), encoding);
}

// Every pair, with the `first` changing fastest.
SEXP crossed(SEXP first, const char* between, SEXP second) {
  const R_xlen_t count = Rf_xlength(first);
  const R_xlen_t size = count * Rf_xlength(second);
  const Rcpp::Shield<SEXP> pairs(Rf_allocVector(STRSXP, size));
  for (R_xlen_t i = 0; i < size; ++i) {
    SET_STRING_ELT(pairs, i,
                   pasted(STRING_ELT(first, i % count), between,
                          STRING_ELT(second, i / count)));
  }
  return pairs;
}

// What follows a variable's label in each of its columns; NULL for nothing.
SEXP suffixes_of(SEXP variable, bool every_level) {
  const bool is_factor =
      std::string_view(CHAR(Rf_asChar(field(variable, "kind")))) == "factor";
  const int pieces = Rf_asInteger(field(variable, "pieces"));
  if (!is_factor && pieces <= 1) return R_NilValue;
  SEXP given =
      optional_field(variable, is_factor && every_level ? "levels" : "columns");
  if (!Rf_isNull(given)) return Rf_coerceVector(given, STRSXP);
  const Rcpp::Shield<SEXP> numbers(Rf_allocVector(STRSXP, pieces));
  for (int i = 0; i < pieces; ++i) {
    SET_STRING_ELT(numbers, i, Rf_mkChar(std::to_string(i + 1).c_str()));
  }
  return numbers;
}

// `uses` is the term's column of the pattern.
SEXP term_names(const int* uses, SEXP labels, SEXP variables) {
  Rcpp::RObject names;
  for (R_xlen_t v = 0; v < Rf_xlength(labels); ++v) {
    if (uses[v] == 0) continue;
    Rcpp::RObject own = Rf_ScalarString(STRING_ELT(labels, v));
    const Rcpp::Shield<SEXP> suffixes(
        suffixes_of(VECTOR_ELT(variables, v), uses[v] == 2));
    if (Rf_xlength(suffixes) > 0) own = crossed(own, "", suffixes);
    names = names.isNULL() ? static_cast<SEXP>(own) : crossed(names, ":", own);
  }
  return names;
}

}  // namespace

// A list of the names of the intercept's column, and then of each term's.
// [[Rcpp::export(rng = false)]]
SEXP column_names_by_term(SEXP design) {
  SEXP pattern = field(design, "pattern");
  SEXP labels = Rf_GetRowNames(Rf_getAttrib(pattern, R_DimNamesSymbol));
  const R_xlen_t terms = Rf_ncols(pattern);
  const Rcpp::Shield<SEXP> names(Rf_allocVector(VECSXP, terms + 1));
  SET_VECTOR_ELT(names, 0,
                 Rf_asLogical(field(design, "intercept")) == TRUE
                     ? Rf_mkString("(Intercept)")
                     : Rf_allocVector(STRSXP, 0));
  for (R_xlen_t t = 0; t < terms; ++t) {
    SET_VECTOR_ELT(names, t + 1,
                   term_names(INTEGER(pattern) + t * Rf_nrows(pattern), labels,
                              field(design, "variables")));
  }
  return names;
}
