#include "core/solve/estimates.h"

#include "core/base/dense.h"

namespace likelm {
namespace {

// The fit's coefficients on the working columns, as a row.
ExtendedMatrix working_coef(const Solution& solution) {
  ExtendedMatrix coef = solution.coef;
  coef *= solution.target.scale;
  coef += to_dense({solution.target.change}, coef.rows());
  return coef.transposed();
}

ExtendedMatrix effects_of(const Factor& factor, const Solution& solution,
                          const Context& context) {
  const ExtendedMatrix coef = working_coef(solution);
  ExtendedMatrix effects(factor.columns(), 1);
  for (Index j = 0; j < factor.columns(); ++j) {
    add_columns(factor.upper, {{j, coef(0, j)}}, extend(1.0), j + 1, effects, 0,
                context);
  }
  return effects;
}

// Takes each row of coefficients from the working columns to the user's kept
// ones. Solving with U alone, and not with R U, keeps the rounding of one
// group's large coefficients out of the others'.
ExtendedMatrix to_user_columns(const Factor& factor, ExtendedMatrix coef,
                               const Context& context) {
  if (!factor.to_user.empty()) return product(coef, factor.to_user, context);
  for (Index j = factor.columns() - 1; j >= 0; --j) {
    if (coef.hi().col(j).isZero(0.0)) continue;
    const auto pass_on = [&](Index k, Extended share) {
      add_columns(coef, {{j, share}}, extend(1.0), coef.rows(), coef, k,
                  context);
    };
    const SparseColumn& change = factor.basis.change[j];
    if (factor.aliased(j)) {
      const ExtendedMatrix shares = projection(factor, j, context);
      for (Index k = 0; k < j; ++k) {
        if (shares(k).hi != 0.0) pass_on(k, shares(k));
      }
      coef.scale_column(j, 0.0);
      continue;
    }
    coef.scale_column(j, 1.0 / change.back().value.hi);
    for (const auto& [k, value] : change) {
      if (k < j) pass_on(k, -value);
    }
  }
  return coef;
}

// The norm of what `effects` has beyond its projection on `constant`.
double norm_about(const ExtendedMatrix& effects,
                  const ExtendedMatrix& constant) {
  const double unit = 1.0 / largest(constant.in().hi, constant.rows());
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
  return safe_norm(rest.data(), rest.size());
}

}  // namespace

Estimates estimate(const LeastSquares& solved, const Context& context) {
  const auto& [factor, response, constant] = solved;
  Estimates found;
  found.effects = effects_of(factor, response, context);
  found.coef = user_coef(factor, response, context);
  found.residual_norm = response.residual_norm * response.target.scale;
  found.centred = constant.residual_norm == 0.0;
  found.explained_norm =
      found.centred
          ? norm_about(found.effects, effects_of(factor, constant, context))
          : column_norms(found.effects.hi())[0];
  if (!all_finite(found.coef.hi())) throw OutOfRange();
  return found;
}

ExtendedMatrix user_coef(const Factor& factor, const Solution& solution,
                         const Context& context) {
  return to_user_columns(factor, working_coef(solution), context).transposed();
}

ExtendedMatrix root(const Factor& factor, const Context& context) {
  return product(factor.upper, factor.basis.change, context);
}

ExtendedMatrix inverse_upper(const Factor& factor, const Context& context) {
  ExtendedMatrix identity(factor.columns(), factor.columns());
  for (const Index j : factor.kept()) identity.set(j, j, extend(1.0));
  ExtendedMatrix inverse =
      divide(std::move(identity), factor.upper, Precision::kExtended, context);
  for (Index j = 0; j < factor.columns(); ++j) {
    if (factor.aliased(j)) inverse.scale_column(j, 0.0);
  }
  return inverse;
}

ExtendedMatrix inverse_root(const Factor& factor, const Context& context) {
  return to_user_columns(factor, inverse_upper(factor, context).transposed(),
                         context)
      .transposed();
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
