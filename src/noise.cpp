// Bindings for noise that has parameters of its own.
#include "convert.h"
#include "core/noise/maximize.h"
#include "core/noise/pass.h"

using namespace likelm;
using namespace likelm::r;

namespace {

noise::Columns to_columns(const List& from) {
  Design design = to_design(from["design"]);
  Data data = to_data(from["rows"], design);
  return {std::move(design), std::move(data), to_map(from["map"])};
}

// Null for NULL.
const double* to_row_values(SEXP values, Index count) {
  if (Rf_isNull(values)) return nullptr;
  if (Rf_xlength(values) != count) {
    throw std::invalid_argument("its parts do not fit together");
  }
  return to_matrix(values).data();
}

noise::Problem to_problem(const List& from) {
  noise::Columns mean = to_columns(from["mean"]);
  const Index count = mean.data.count;
  return {std::move(mean),
          to_columns(from["log_sd"]),
          to_row_values(from["residuals"], count),
          to_row_values(from["proportional"], count),
          to_row_values(from["gaps"], count),
          Rcpp::as<int>(from["order"])};
}

List from_maximum(const noise::Maximum& maximum) {
  return List::create(Named("theta") = from_vector(maximum.point.theta),
                      Named("step") = from_vector(maximum.point.step),
                      Named("root") = from_matrix(maximum.point.root),
                      Named("value") = maximum.value,
                      Named("found") = maximum.found,
                      Named("heading") = from_vector(maximum.heading));
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_noise(const Rcpp::List& problem, SEXP start, double floor,
                         double reach, double share) {
  const auto [ml, reml, uncertainty] =
      noise::maximize(to_problem(problem), to_matrix(start), {floor, reach},
                      share, current_context());
  return List::create(Named("ml") = from_maximum(ml),
                      Named("reml") = from_maximum(reml),
                      Named("covariance") = from_matrix(uncertainty.covariance),
                      Named("slopes") = from_matrix(uncertainty.slopes),
                      Named("inflation") = from_matrix(uncertainty.inflation));
}

// The log-likelihood's derivatives at `step` and `theta`, along the columns of
// least squares and then theta. If `informed`, theta's `information` too.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_noise_derivatives(const Rcpp::List& problem, SEXP step,
                                 SEXP theta, bool informed) {
  const Index p = Rf_xlength(step);
  const auto [found, information] = noise::add_up(
      to_problem(problem),
      {to_matrix(theta), to_matrix(step), Eigen::MatrixXd::Identity(p, p)},
      informed, current_context());
  return List::create(Named("value") = found.value,
                      Named("gradient") = from_vector(found.gradient),
                      Named("curvature") = from_matrix(found.curvature),
                      Named("information") = from_matrix(information.expected));
}

// F times each column of `values`, or F^-1 if `inverse`, and F's `diagonal`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_filter(SEXP values, SEXP phi, SEXP gaps, bool inverse) {
  const auto in = to_matrix(values);
  const Autoregression series(to_matrix(phi), to_row_values(gaps, in.rows()));
  Eigen::MatrixXd out(in.rows(), in.cols());
  Eigen::VectorXd diagonal(in.rows());
  Filter scratch;
  for (Index i = 0; i < in.rows(); ++i) {
    const Eigen::MatrixXd& taps = series.filter(i, scratch).taps;
    diagonal[i] = taps(0, 0);
    for (Index j = 0; j < in.cols(); ++j) {
      double earlier = 0.0;
      for (Index m = 1; m < taps.rows(); ++m) {
        earlier += taps(m, 0) * (inverse ? out(i - m, j) : in(i - m, j));
      }
      out(i, j) = inverse ? (in(i, j) - earlier) / diagonal[i]
                          : in(i, j) * diagonal[i] + earlier;
    }
  }
  return List::create(Named("values") = from_matrix(out),
                      Named("diagonal") = from_vector(diagonal));
}
