// Bindings from readings of the response back to a predictor.
#include "convert.h"
#include "core/calibration/curve.h"
#include "core/calibration/line.h"

using namespace likelm;
using namespace likelm::r;

namespace {

// From a matrix with a column for each field, in order.
std::vector<Station> to_stations(SEXP matrix) {
  const auto table = to_matrix(matrix);
  std::vector<Station> stations(table.rows());
  for (Index i = 0; i < table.rows(); ++i) {
    stations[i] = {table(i, 0), table(i, 1), table(i, 2), table(i, 3)};
  }
  return stations;
}

Reading to_reading(const Eigen::Map<const Eigen::MatrixXd>& table, Index i) {
  return {table(i, 0), table(i, 1), table(i, 2)};
}

// A matrix with a column for each field of inversion(i).
template <class Invert>
Rcpp::NumericVector from_inversions(Index count, Invert inversion) {
  Rcpp::NumericVector matrix = new_matrix(count, 6);
  Eigen::Map<Eigen::MatrixXd> table(matrix.begin(), count, 6);
  const auto number = [](double x) { return std::isnan(x) ? NA_REAL : x; };
  for (Index i = 0; i < count; ++i) {
    const Inversion found = inversion(i);
    table.row(i) << number(found.estimate), number(found.lower),
        number(found.upper), found.out_of_range, found.unbounded,
        found.not_unique;
  }
  return matrix;
}

}  // namespace

// Three `stations` for each reading, or three for all.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_invert_line(SEXP stations, SEXP readings) {
  const std::vector<Station> at = to_stations(stations);
  const auto table = to_matrix(readings);
  return from_inversions(table.rows(), [&](Index i) {
    const Index first = at.size() == 3 ? 0 : 3 * i;
    return invert_line(at.at(first), at.at(first + 1), at.at(first + 2),
                       to_reading(table, i));
  });
}

// `evaluate` gives the stations at some x. NULL if none is defined.
// [[Rcpp::export(rng = false)]]
SEXP cpp_invert_curve(SEXP evaluate, const std::vector<double>& places,
                      SEXP readings) {
  const Band band = [evaluate](const std::vector<double>& x) {
    const Rcpp::Shield<SEXP> argument(Rcpp::wrap(x));
    const Rcpp::Shield<SEXP> call(Rf_lang2(evaluate, argument));
    const Rcpp::Shield<SEXP> value(
        Rcpp::unwindProtect([&] { return Rf_eval(call, R_BaseEnv); }));
    return to_stations(value);
  };
  const Track track = lay_track(band, places);
  if (track.stations.empty()) return R_NilValue;
  const auto table = to_matrix(readings);
  std::vector<Reading> all(table.rows());
  for (Index i = 0; i < table.rows(); ++i) all[i] = to_reading(table, i);
  const std::vector<Inversion> found = invert_curve(band, track, all);
  return from_inversions(table.rows(), [&](Index i) { return found[i]; });
}
