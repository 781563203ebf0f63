// R values that live in one process only, or that are made only when read.
#include <Rcpp/Lightest>
// R's own header has to follow Rcpp's.
#include <R_ext/Altrep.h>

// `value` lives as long as `key` does, and is never serialised.
// [[Rcpp::export(rng = false)]]
SEXP cpp_weak_reference(SEXP key, SEXP value) {
  return R_MakeWeakRef(key, value, R_NilValue, FALSE);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_weak_value(SEXP reference) {
  return TYPEOF(reference) == WEAKREFSXP ? R_WeakRefValue(reference)
                                         : R_NilValue;
}

namespace {

// A delayed vector holds its length, and a call that is replaced by its value
// on the first read. With no state of its own to save, it saves as that value.
R_altrep_class_t delayed_doubles;
R_altrep_class_t delayed_integers;
R_altrep_class_t delayed_logicals;

R_xlen_t delayed_length(SEXP vector) {
  return static_cast<R_xlen_t>(Rf_asReal(R_altrep_data1(vector)));
}

void* delayed_data(SEXP vector, Rboolean /*writable*/) {
  SEXP value = R_altrep_data2(vector);
  if (TYPEOF(value) == LANGSXP) {
    value = Rf_eval(value, R_BaseEnv);
    R_set_altrep_data2(vector, value);
  }
  if (TYPEOF(value) == REALSXP) return REAL(value);
  return INTEGER(value);
}

// Lets R's loops read a value that has been made without a call for each entry.
const void* data_if_made(SEXP vector) {
  const bool made = TYPEOF(R_altrep_data2(vector)) != LANGSXP;
  return made ? delayed_data(vector, FALSE) : nullptr;
}

}  // namespace

// [[Rcpp::init]]
void register_delayed(DllInfo* dll) {
  delayed_doubles = R_make_altreal_class("delayed_doubles", "likelm", dll);
  delayed_integers = R_make_altinteger_class("delayed_integers", "likelm", dll);
  delayed_logicals = R_make_altlogical_class("delayed_logicals", "likelm", dll);
  for (const auto kind :
       {delayed_doubles, delayed_integers, delayed_logicals}) {
    R_set_altrep_Length_method(kind, delayed_length);
    R_set_altvec_Dataptr_method(kind, delayed_data);
    R_set_altvec_Dataptr_or_null_method(kind, data_if_made);
  }
}

// What make() will give: `length` values of the type of `like`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_delay(SEXP make, SEXP like, SEXP length,
               const Rcpp::List& attributes) {
  const R_altrep_class_t kind = TYPEOF(like) == REALSXP  ? delayed_doubles
                                : TYPEOF(like) == INTSXP ? delayed_integers
                                                         : delayed_logicals;
  const Rcpp::Shield<SEXP> call(Rf_lang1(make));
  const Rcpp::Shield<SEXP> vector(R_new_altrep(kind, length, call));
  SEXP names = Rf_getAttrib(attributes, R_NamesSymbol);
  for (R_xlen_t i = 0; i < attributes.size(); ++i) {
    Rf_setAttrib(vector, Rf_installChar(STRING_ELT(names, i)), attributes[i]);
  }
  return vector;
}
