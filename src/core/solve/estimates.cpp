#include "core/solve/estimates.h"

namespace likelm {
namespace {

// R times the fit's coefficients on the working columns.
ExtendedMatrix effects_of(const Factor& factor, const Solution& solution,
                          const Context& context) {
  SparseColumn combination = solution.target.change;
  for (const Index j : factor.kept()) {
    combination.push_back({j, scaled(solution.coef(j), solution.target.scale)});
  }
  ExtendedMatrix effects(factor.columns(), 1);
  for (const Entry& entry : combination) {
    add_columns(factor.upper, {entry}, extend(1.0), entry.row + 1, effects, 0,
                context);
  }
  return effects;
}

// root^-1 effects, without forming the root.
ExtendedMatrix coefficients(const Factor& factor, ExtendedMatrix rest,
                            const Context& context) {
  ExtendedMatrix coef(factor.columns(), 1);
  for (Index j = factor.columns() - 1; j >= 0; --j) {
    if (factor.aliased(j)) continue;
    const SparseColumn& change = factor.basis.change[j];
    coef.set(j, 0, rest(j) / factor.upper(j, j) / change.back().value);
    for (const Entry& entry : change) {
      add_columns(factor.upper, {entry}, -coef(j), entry.row + 1, rest, 0,
                  context);
    }
  }
  return coef;
}

// The norm of what `effects` has beyond its projection on `constant`.
double norm_about(const ExtendedMatrix& effects,
                  const ExtendedMatrix& constant) {
  const double unit = 1.0 / constant.hi().cwiseAbs().maxCoeff();
  Extended along{};
  Extended square{};
  for (Index j = 0; j < effects.rows(); ++j) {
    along = along + effects(j) * (constant(j) * extend(unit));
    square = square + constant(j) * (constant(j) * extend(unit));
  }
  const Extended mean = along / square;
  Eigen::VectorXd rest(effects.rows());
  for (Index j = 0; j < rest.size(); ++j) {
    rest[j] = (effects(j) - mean * constant(j)).hi;
  }
  return rest.stableNorm();
}

}  // namespace

Estimates estimate(const LeastSquares& solved, const Context& context) {
  const auto& [factor, response, constant] = solved;
  Estimates found;
  found.effects = effects_of(factor, response, context);
  found.coef = coefficients(factor, found.effects, context);
  found.residual_norm = response.residual_norm * response.target.scale;
  found.centred = constant.residual_norm == 0.0;
  found.explained_norm =
      found.centred
          ? norm_about(found.effects, effects_of(factor, constant, context))
          : Eigen::VectorXd(found.effects.hi()).stableNorm();
  if (!found.coef.hi().allFinite()) throw OutOfRange();
  return found;
}

ExtendedMatrix root(const Factor& factor, const Context& context) {
  return product(factor.upper, factor.basis.change, context);
}

ExtendedMatrix inverse_root(const Factor& factor, const Context& context) {
  ExtendedMatrix identity(factor.columns(), factor.columns());
  for (const Index j : factor.kept()) identity.set(j, j, extend(1.0));
  ExtendedMatrix inverse = divide(std::move(identity), root(factor, context),
                                  Precision::kExtended, context);
  for (Index j = 0; j < factor.columns(); ++j) {
    if (!factor.aliased(j)) continue;
    inverse.hi().col(j).setZero();
    inverse.lo().col(j).setZero();
  }
  return inverse;
}

Recurrence recurrence(const Factor& factor, const Context& context) {
  // Row k of the root holds the powers' components along polynomial k.
  const ExtendedMatrix r = root(factor, context);
  Recurrence found{{}, {1.0}};
  Extended before{};
  for (Index k = 0; k < r.cols(); ++k) {
    found.norm2.push_back((r(k, k) * r(k, k)).hi);
    if (!std::isnormal(found.norm2.back())) throw OutOfRange();
    if (k + 1 == r.cols()) break;
    const Extended sum = r(k, k + 1) / r(k, k);
    found.alpha.push_back((sum - before).hi);
    before = sum;
  }
  return found;
}

}  // namespace likelm
