#include "core/solve/maps.h"

namespace likelm {
namespace {

// Rows lose about half as many digits as the inflation has.
constexpr double kMostPlainInflation = 1e5;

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
  // Only the atoms that the columns use have anything to divide.
  std::vector<Index> places(factor.atoms, -1);
  for (const SparseColumn& column : factor.basis.working) {
    for (const Entry& entry : column) places[entry.row] = 0;
  }
  std::vector<Index> used;
  for (Index atom = 0; atom < factor.atoms; ++atom) {
    if (places[atom] < 0) continue;
    places[atom] = static_cast<Index>(used.size());
    used.push_back(atom);
  }
  SparseMatrix working = factor.basis.working;
  for (SparseColumn& column : working) {
    for (Entry& entry : column) entry.row = places[entry.row];
  }
  const ExtendedMatrix part =
      divide(to_dense(working, static_cast<Index>(used.size())), factor.upper,
             precision, context);
  ExtendedMatrix whole(factor.atoms, part.cols());
  for (Index j = 0; j < part.cols(); ++j) {
    for (Index i = 0; i < part.rows(); ++i) whole.set(used[i], j, part(i, j));
  }
  return whole;
}

Precision row_precision(const Factor& factor) {
  return factor.inflation > kMostPlainInflation ? Precision::kExtended
                                                : Precision::kPlain;
}

Directions directions(const Trimmed& trimmed, const Context& context) {
  const auto& [factor, relations] = trimmed;
  const Precision precision = row_precision(factor);
  return {{coordinates(factor, precision, context), precision},
          {to_dense(relations, factor.atoms), precision}};
}

}  // namespace likelm
