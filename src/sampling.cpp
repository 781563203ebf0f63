// Bindings for the distribution of responses, and of refits to them.
#include <algorithm>

#include "convert.h"
#include "core/model/density.h"
#include "core/model/refits.h"

using namespace likelm;
using namespace likelm::r;

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_densities(SEXP mean, SEXP sd, SEXP response, bool log) {
  Rcpp::NumericVector values =
      new_matrix(Rf_xlength(mean), Rf_xlength(response));
  densities(to_matrix(mean).col(0), to_matrix(sd).col(0),
            to_matrix(response).col(0), log, values.begin(), current_context());
  return values;
}

// A list of `count` vectors, each that of rnorm(length(mean), mean, sd).
// [[Rcpp::export]]
Rcpp::List cpp_simulate(SEXP mean, SEXP sd, int count) {
  const auto means = to_matrix(mean);
  const auto sds = to_matrix(sd);
  const Index between_polls = 1 + (1 << 20) / (means.size() + 1);
  Rcpp::List draws(count);
  for (Index k = 0; k < count; ++k) {
    if ((k + 1) % between_polls == 0) check_interrupt();
    Rcpp::NumericVector draw = new_vector(means.size());
    std::transform(means.data(), means.data() + means.size(), sds.data(),
                   draw.begin(), [](double centre, double sigma) {
                     return sigma == 0.0 ? centre
                                         : centre + sigma * norm_rand();
                   });
    draws[k] = draw;
  }
  return draws;
}

// The noise is that of rnorm(nrow(q) * count).
// [[Rcpp::export]]
Rcpp::List cpp_refit_noise(SEXP q, int count) {
  const auto draw = [](double* out, Index size) {
    std::generate_n(out, size, norm_rand);
  };
  const Refits found =
      refit_noise(to_matrix(q), count, draw, current_context());
  return List::create(Named("effects") = from_matrix(found.effects),
                      Named("rss") = from_vector(found.rss));
}
