// The binding from readings of the response back to a predictor.
#include "convert.h"
#include "core/calibration/curve.h"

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
