# Prints the compiler flags that find the headers of R, Rcpp and Eigen. They
# are named as system headers, in which clang-tidy reports nothing.

linked <- file.path(find.package(c("Rcpp", "RcppEigen")), "include")
cat(paste("-isystem", c(R.home("include"), linked)))
