#include "core/solve/maps.h"

#include <algorithm>

namespace likelm {
namespace {

// Rows lose about half as many digits as the inflation has.
constexpr double kMostPlainInflation = 1e5;

// A column that is zero in every row has no tolerance at all.
constexpr double kLeastTolerance = 1e-60;

}  // namespace

Map residual_map(const Factor& factor, const Solution& solution) {
  ExtendedMatrix values =
      product(factor.basis.working, factor.atoms, solution.coef);
  values *= -1.0;
  values += to_dense({solution.target.working}, factor.atoms);
  return {std::move(values), factor.precision};
}

Map mean_map(const Design& design, const Factor& factor,
             const Solution& solution) {
  Map map = residual_map(factor, solution);
  map.values *= -solution.target.scale;
  map.values += to_dense({response_column(design)}, factor.atoms);
  return map;
}

ExtendedMatrix coordinates(const Factor& factor, Precision precision,
                           const Context& context) {
  return divide(to_dense(factor.basis.working, factor.atoms), factor.upper,
                precision, context);
}

Precision row_precision(const Factor& factor) {
  return factor.inflation > kMostPlainInflation ? Precision::kExtended
                                                : Precision::kPlain;
}

Directions directions(const Factor& factor, const Context& context) {
  const Precision precision = row_precision(factor);
  const std::vector<Index> kept = factor.kept();
  std::vector<Index> aliased;
  for (Index j = 0; j < factor.columns(); ++j) {
    if (factor.aliased(j) && !factor.basis.working[j].empty()) {
      aliased.push_back(j);
    }
  }
  const ExtendedMatrix all = coordinates(
      factor, aliased.empty() ? precision : Precision::kExtended, context);

  ExtendedMatrix defect = all.columns(aliased);
  for (Index k = 0; k < defect.cols(); ++k) {
    const double least =
        kLeastTolerance * factor.upper.hi().diagonal().maxCoeff();
    const double tolerance = std::max(factor.tolerance[aliased[k]], least);
    const double unit =
        std::ldexp(1.0, tolerance > 0.0 ? -std::ilogb(tolerance) : 0);
    defect.scale_column(k, unit);
  }
  return {{all.columns(kept), precision}, {std::move(defect), precision}};
}

}  // namespace likelm
