#include "core/solve/solution.h"

#include "core/base/dense.h"
#include "core/design/rounding.h"

namespace likelm {
namespace {

// Plain moments are good to a few u. Within these limits that leaves 12 digits
// in the variances, and in the coefficients on the scale of their errors.
constexpr double kMostTrustedInflation = 500.0;
constexpr double kMostSignalToNoise = 100.0;

// a[, j]' b, over the first `rows` rows and the zeros that pad them.
Extended inner(const ExtendedMatrix& a, Index j, const ExtendedMatrix& b,
               Index rows, const Context& context) {
  ExtendedMatrix sum(1, 1);
  context.kernels.extended.cross(a.in(0, j), 1, b.in(), 1, padded(rows), false,
                                 sum.out());
  return sum(0);
}

// R^-T B' products
ExtendedMatrix effects_of(const Factor& factor, const ExtendedMatrix& products,
                          const Context& context) {
  ExtendedMatrix effects(factor.columns(), 1);
  for (const Index j : factor.kept()) {
    const Extended rest = dot(factor.basis.working[j], products) -
                          inner(factor.upper, j, effects, j, context);
    effects.set(j, 0, rest / factor.upper(j, j));
  }
  return effects;
}

}  // namespace

Solution solve(const Design& design, const Factor& factor,
               const Moments& moments, const SparseColumn& target,
               const Context& context) {
  const Eigen::VectorXd norms = moments.norms();
  Solution found = {reduce(target, factor.basis, norms),
                    ExtendedMatrix(factor.columns(), 1)};
  const SparseMatrix working = {found.target.working};
  if (working[0].empty()) return found;

  ExtendedMatrix products = product(moments.sums, working, context);
  products *= moments.weight_scale;
  const ExtendedMatrix effects = effects_of(factor, products, context);
  found.coef = back_substitute(factor, effects, context);
  const Extended square = dot(working[0], products) -
                          inner(effects, 0, effects, effects.rows(), context);
  if (!std::isfinite(square.hi)) throw OutOfRange();

  const double norm = square.hi > 0.0 ? square_root(square).hi : 0.0;
  const double size =
      rounding_sizes(design, working, norms)[0] +
      absolute_inner(found.coef.in().hi, factor.sizes.data(), factor.columns());
  const bool full = static_cast<double>(factor.kept().size()) >= moments.count;
  if (!full && norm > kAliasing * size) found.residual_norm = norm;
  return found;
}

Solution from_effects(const Factor& factor, const SparseColumn& target,
                      const ExtendedMatrix& effects, const Context& context) {
  return {{target, {}}, back_substitute(factor, effects, context)};
}

void refine(Solution& solution, const Factor& factor,
            const ExtendedMatrix& gradient) {
  Eigen::VectorXd slope(factor.columns());
  for (Index j = 0; j < slope.size(); ++j) {
    slope[j] = dot(factor.basis.working[j], gradient).hi;
  }
  solution.coef += ExtendedMatrix(
      solve(factor.upper, solve_transposed(factor.upper, slope)));
}

LeastSquares least_squares(const Design& design, const Moments& moments,
                           const Selection& which, const Context& context) {
  LeastSquares solved = {factorize(design, moments, which, context), {}, {}};
  solved.response =
      solve(design, solved.factor, moments, target_column(design), context);
  solved.constant =
      solve(design, solved.factor, moments, {{0, extend(1.0)}}, context);
  return solved;
}

bool is_reliable(const LeastSquares& solved, const Moments& moments) {
  const auto& [factor, response, constant] = solved;
  if (factor.precision == Precision::kExtended) return true;
  SparseMatrix columns = factor.basis.working;
  columns.push_back(response.target.working);
  columns.push_back(constant.target.working);
  std::vector<double> pivots(factor.columns());
  for (Index j = 0; j < factor.columns(); ++j) {
    pivots[j] = factor.upper(j, j).hi;
  }
  pivots.push_back(response.residual_norm);
  pivots.push_back(constant.residual_norm);
  // A column with no norm is zero in every row, and aliased beyond doubt.
  const Eigen::VectorXd norms = magnitudes(columns, moments.norms());
  const auto survives = [](double pivot, double norm) {
    return pivot * kMostSignalToNoise >= norm;
  };
  return factor.inflation <= kMostTrustedInflation &&
         std::equal(pivots.begin(), pivots.end(), norms.data(), survives);
}

}  // namespace likelm
