# Regenerates the Rcpp glue, NAMESPACE and man/. Nothing is compiled.

Rcpp::compileAttributes()
roxygen2::roxygenise(load_code = function(path) {
  pkgload::load_all(path, compile = FALSE, quiet = TRUE)$env
})
