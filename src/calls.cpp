// Walks over R's code, which a fit makes many times for each term.
#include <Rcpp/Lightest>
#include <algorithm>
#include <string_view>
#include <vector>

namespace {

using Symbols = std::vector<SEXP>;

void add_symbol(SEXP symbol, Symbols& found) {
  if (std::find(found.begin(), found.end(), symbol) == found.end()) {
    found.push_back(symbol);
  }
}

void add_free_symbols(SEXP code, Symbols& found);

void add_from_each(SEXP parts, Symbols& found) {
  for (; Rf_isPairList(parts) && parts != R_NilValue; parts = CDR(parts)) {
    add_free_symbols(CAR(parts), found);
  }
}

// What its defaults and its body read, other than its own arguments.
void add_from_function(SEXP formals, SEXP body, Symbols& found) {
  Symbols read;
  add_from_each(formals, read);
  add_free_symbols(body, read);
  for (; TYPEOF(formals) == LISTSXP; formals = CDR(formals)) {
    read.erase(std::remove(read.begin(), read.end(), TAG(formals)), read.end());
  }
  for (SEXP symbol : read) add_symbol(symbol, found);
}

void add_free_symbols(SEXP code, Symbols& found) {
  if (TYPEOF(code) == SYMSXP && code != R_MissingArg) add_symbol(code, found);
  if (TYPEOF(code) != LANGSXP) return;
  R_CheckStack();
  if (TYPEOF(CAR(code)) != SYMSXP) {
    // What gives the function, as in `curves$first(x)`, is read too.
    add_from_each(code, found);
    return;
  }
  const std::string_view name = CHAR(PRINTNAME(CAR(code)));
  if (name == "function") {
    add_from_function(CADR(code), CADDR(code), found);
  } else if (name == "$" || name == "@") {
    add_free_symbols(CADR(code), found);
  } else if (name != "::" && name != ":::") {
    add_from_each(CDR(code), found);
  }
}

}  // namespace

// The symbols that a call reads as values, each once.
// [[Rcpp::export(rng = false)]]
SEXP free_symbols(SEXP call) {
  Symbols found;
  add_free_symbols(call, found);
  const auto count = static_cast<R_xlen_t>(found.size());
  SEXP names = Rf_allocVector(STRSXP, count);
  for (R_xlen_t i = 0; i < count; ++i) {
    SET_STRING_ELT(names, i, PRINTNAME(found[i]));
  }
  return names;
}

// A copy of some code that no longer refers to the file that it was read from.
// [[Rcpp::export(rng = false)]]
SEXP without_source(SEXP code) {
  if (Rf_inherits(code, "srcref")) return R_NilValue;
  if (TYPEOF(code) != LANGSXP && TYPEOF(code) != LISTSXP) return code;
  R_CheckStack();
  const Rcpp::Shield<SEXP> copy(Rf_shallow_duplicate(code));
  for (const char* name : {"srcref", "srcfile", "wholeSrcref"}) {
    Rf_setAttrib(copy, Rf_install(name), R_NilValue);
  }
  for (SEXP part = copy; part != R_NilValue; part = CDR(part)) {
    SETCAR(part, without_source(CAR(part)));
  }
  return copy;
}

// The places of the variables that `-` took out of every term, as `id` in
// `. - id`.
// [[Rcpp::export(rng = false)]]
std::vector<int> idle_variables(SEXP terms) {
  const auto part = [terms](const char* name) {
    return Rf_getAttrib(terms, Rf_install(name));
  };
  const int count = std::max(Rf_length(part("variables")) - 1, 0);
  std::vector<bool> used(count);
  SEXP offsets = part("offset");
  for (int i = 0; i < Rf_length(offsets); ++i) {
    used.at(INTEGER_ELT(offsets, i) - 1) = true;
  }
  SEXP pattern = part("factors");
  const R_xlen_t cells = count > 0 ? Rf_xlength(pattern) : 0;
  const int* uses = cells > 0 ? INTEGER_RO(pattern) : nullptr;
  std::vector<int> idle;
  for (int v = 1; v < count; ++v) {  // The response is first.
    R_xlen_t cell = v;
    while (cell < cells && uses[cell] == 0) cell += count;
    if (cell >= cells && !used[v]) idle.push_back(v + 1);
  }
  return idle;
}

// By name, whether each of these arguments of a function's `frame` was given.
// [[Rcpp::export(rng = false)]]
SEXP are_given(SEXP names, SEXP frame) {
  const Rcpp::Shield<SEXP> given(Rf_allocVector(LGLSXP, Rf_xlength(names)));
  SEXP missing = Rf_findFun(Rf_install("missing"), R_BaseEnv);
  for (R_xlen_t i = 0; i < Rf_xlength(names); ++i) {
    const Rcpp::Shield<SEXP> ask(
        Rf_lang2(missing, Rf_installChar(STRING_ELT(names, i))));
    const bool is_missing = Rf_asLogical(Rf_eval(ask, frame)) == TRUE;
    SET_LOGICAL_ELT(given, i, is_missing ? FALSE : TRUE);
  }
  Rf_setAttrib(given, R_NamesSymbol, names);
  return given;
}
