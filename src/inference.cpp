// Bindings for what follows from a factor alone.
#include "convert.h"
#include "core/base/dense.h"
#include "core/model/likelihood.h"
#include "core/solve/estimates.h"

using namespace likelm;
using namespace likelm::r;

namespace {

// From a list of a `factor`, its `residual_norm` and `count`.
Likelihood to_likelihood(const List& from, const Context& context) {
  const Factor factor = to_factor(from["factor"]);
  const std::vector<Index> kept = factor.kept();
  const ExtendedMatrix columns = root(factor, context).columns(kept);
  return {columns.transposed().columns(kept).transposed(),
          from["residual_norm"], from["count"]};
}

}  // namespace

// The `covariance` sigma^2 root root', and the standard `errors`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_covariance(SEXP root, double sigma) {
  Eigen::MatrixXd columns = transposed(to_matrix(root));
  columns *= sigma;
  const ExtendedMatrix scaled(columns);
  return List::create(Named("covariance") = from_matrix(
                          gram(scaled, Precision::kPlain, current_context())),
                      Named("errors") = from_vector(column_norms(scaled.hi())));
}

// The inverse of the root, with zeros at the aliased columns, and with all the
// digits that the columns of a polynomial need if they are to be summed.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_precise_inverse(const Rcpp::List& factor) {
  return from_extended(inverse_root(to_factor(factor), current_context()));
}

// The `alpha` and `norm2` of poly(), from the factor of the raw powers.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_recurrence(const Rcpp::List& factor) {
  const Recurrence found = recurrence(to_factor(factor), current_context());
  return List::create(Named("alpha") = found.alpha,
                      Named("norm2") = found.norm2);
}

// The square root of the RSS at each column of `steps`.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_residual_norms(const Rcpp::List& likelihood,
                                       SEXP steps) {
  const Context context = current_context();
  return from_vector(to_likelihood(likelihood, context)
                         .residual_norms(to_matrix(steps), context));
}

// Norms and sigmas are paired, and one of either serves for all.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_loglik(const std::vector<double>& norm,
                               const std::vector<double>& sigma, double count,
                               double log_weight) {
  if (norm.empty() || sigma.empty()) return {};
  std::vector<double> values(std::max(norm.size(), sigma.size()));
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = log_likelihood(norm[i % norm.size()], sigma[i % sigma.size()],
                               count, log_weight);
  }
  return values;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_gradient(const Rcpp::List& likelihood, SEXP step,
                                 double sigma) {
  const Context context = current_context();
  return from_vector(to_likelihood(likelihood, context)
                         .gradient(to_extended(step), sigma, context));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_hessian(const Rcpp::List& likelihood, SEXP step,
                                double sigma) {
  const Context context = current_context();
  return from_matrix(to_likelihood(likelihood, context)
                         .hessian(to_extended(step), sigma, context));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_information(const Rcpp::List& likelihood,
                                    double sigma) {
  const Context context = current_context();
  return from_matrix(
      to_likelihood(likelihood, context).information(sigma, context));
}
