// Bindings from readings of the response back to a predictor.
#include <optional>

#include "convert.h"
#include "core/calibration/curve.h"
#include "core/calibration/line.h"

using namespace likelm;
using namespace likelm::r;

// `points_at` is the band, as an R function. `table` is from band_table().
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_invert_curve(SEXP points_at, const Rcpp::List& table,
                                     SEXP readings) {
  const auto band = [points_at](const Eigen::VectorXd& x) {
    const Rcpp::NumericVector argument = from_vector(x);
    const Rcpp::Shield<SEXP> call(Rf_lang2(points_at, argument));
    const Rcpp::Shield<SEXP> value(
        Rcpp::unwindProtect([&] { return Rf_eval(call, R_BaseEnv); }));
    return Eigen::MatrixXd(to_matrix(value));
  };
  const auto span = [&table](const char* name) {
    const std::vector<Index> ends = to_indices(table[name]);
    return calibration::Span{ends.at(0), ends.at(1)};
  };
  return from_matrix(calibration::invert(
      band, {to_matrix(table["points"]), span("range"), span("monotone")},
      to_matrix(readings)));
}

// `mean` and `unit_variance` have a column for each of three `x`. They and the
// `readings` from new_readings() have a row for each reading, or one for all.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_invert_lines(const std::vector<double>& x, SEXP mean,
                            SEXP unit_variance, const Rcpp::List& readings) {
  const auto means = to_matrix(mean);
  const auto variances = to_matrix(unit_variance);
  const auto response = to_matrix(readings["response"]);
  const auto reach = to_matrix(readings["reach"]);
  const auto weight = to_matrix(readings["weight"]);
  const Index count = response.rows();
  Rcpp::NumericVector estimate = new_vector(count);
  Rcpp::NumericVector lower = new_vector(count);
  Rcpp::NumericVector upper = new_vector(count);
  Rcpp::LogicalVector unbounded(count);
  Rcpp::LogicalVector outside(count);
  const auto or_na = [](double y) { return std::isnan(y) ? NA_REAL : y; };
  const auto line_of = [&](Index i) {
    return calibration::Line(
        {x.at(0), x.at(1), x.at(2)}, {means(i, 0), means(i, 1), means(i, 2)},
        {variances(i, 0), variances(i, 1), variances(i, 2)});
  };
  std::optional<calibration::Line> line;
  for (Index i = 0; i < count; ++i) {
    const auto own = [i](const auto& values) {
      return values(std::min(i, values.rows() - 1), 0);
    };
    if (i < means.rows()) line = line_of(i);
    const calibration::Inverse found =
        line.value().invert(own(response), own(reach), own(weight));
    estimate[i] = or_na(found.estimate);
    lower[i] = or_na(found.lower);
    upper[i] = or_na(found.upper);
    unbounded[i] = found.unbounded ? 1 : 0;
    outside[i] = found.estimate >= x[0] && found.estimate <= x[2] ? 0 : 1;
  }
  return List::create(Named("estimate") = estimate, Named("lwr") = lower,
                      Named("upr") = upper, Named("unbounded") = unbounded,
                      Named("out_of_range") = outside);
}
