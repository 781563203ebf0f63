#include "core/solve/dummy.h"

#include "core/design/rounding.h"

namespace likelm {
namespace {

// Up to this, extended moments leave 12 digits.
constexpr double kMostExtendedInflation = 1e19;
// Safely below the share of a column, 1e-7, at which lm() drops it.
constexpr double kDropped = 1e-8;
// A larger share would have been seen, so the column is truly aliased.
constexpr double kUnseen = 1e-11;
// A smaller square is rounding: x does not vary where d = 0.
constexpr double kLeastSquare = 1e-29;

bool is_dummy(const Variable& variable) {
  if (variable.numeric_columns() != 1 || !variable.has_nodes()) return false;
  for (const Centring& cell : variable.centrings[0]) {
    for (const double node : cell.nodes) {
      if (node != 0.0 && node != 1.0) return false;
    }
  }
  return true;
}

// For an atom d P_k, about |(1 - d) P_k| / |P_k|: the k-th power of that ratio
// for P_1, which the moments can still resolve. For other atoms, infinity.
double share_at_zero(const Design& design, const Moments& moments, Atom atom) {
  double power = 0.0;
  for (auto& [v, piece] : atom) {
    if (design.variables[v].degree() == 1) continue;
    power += static_cast<double>(piece + 1);
    piece = 0;
  }
  const auto square = [&](const Atom& of) {
    return moments.sums(design.index_of(of), design.index_of(of));
  };
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < atom.size() && power > 0.0; ++i) {
    if (!is_dummy(design.variables[atom[i].first])) continue;
    Atom rest = atom;
    rest.erase(rest.begin() + static_cast<Index>(i));
    const double left = (square(rest) - square(atom)).hi / square(rest).hi;
    least = std::min(least,
                     left > kLeastSquare ? std::pow(left, power / 2.0) : 1.0);
  }
  return least;
}

}  // namespace

void check_dummies(const Design& design, const Moments& moments,
                   const Factor& factor) {
  const auto& all = design.variables;
  if (std::none_of(all.begin(), all.end(), is_dummy)) return;
  const Eigen::VectorXd sizes =
      magnitudes(factor.basis.working, moments.norms());
  for (Index j = 0; j < factor.columns(); ++j) {
    const bool blurred = factor.inflation > kMostExtendedInflation &&
                         factor.upper(j, j).hi < kDropped * sizes[j];
    if (!factor.aliased(j) && !blurred) continue;
    for (const Entry& entry : factor.basis.working[j]) {
      if (share_at_zero(design, moments, design.atoms()[entry.row]) <
          (factor.aliased(j) ? kUnseen : HUGE_VAL)) {
        throw DummyTooFarApart();
      }
    }
  }
}

}  // namespace likelm
