#include "core/solve/factor.h"

#include <algorithm>

#include "core/base/dense.h"
#include "core/design/expansion.h"
#include "core/design/rounding.h"
#include "core/solve/dummy.h"
#include "core/solve/nested.h"

namespace likelm {
namespace {

// Up to these, elimination leaves digits to spare: in big numbers, even when
// solving with U cancels as much again.
constexpr double kMostExtendedCancellation = 0x1p20;
constexpr double kMostBigCancellation = 0x1p440;
// Contrasts do not cancel exactly, as indicators do. Beyond this, what is left
// of a column in the rows may be rounding, which would pass for a new column.
constexpr double kLeftWithRounding = 0x1p50;

// Format 1 took their rounding as it came.
bool checks_contrasts(const Design& design) {
  return design.saved_format != 1 &&
         std::any_of(design.variables.begin(), design.variables.end(),
                     [](const Variable& variable) {
                       return variable.contrast.size() > 0;
                     });
}

// Atoms that are zero in every row still count towards the coefficients.
Eigen::VectorXd with_empty_atoms(Eigen::VectorXd norms) {
  for (Index i = 0; i < norms.size(); ++i) {
    if (!(norms[i] > 0.0)) norms[i] = norms[0];
  }
  return norms;
}

// The largest ratio of a column to what elimination leaves of it, for atoms of
// these `sizes`. A column that is left only with atoms of size 0 has none.
double cancellation(const SparseMatrix& columns, const Basis& basis,
                    const Eigen::VectorXd& sizes,
                    const std::set<Index>& redundant) {
  const Eigen::VectorXd before = magnitudes(columns, sizes);
  const Eigen::VectorXd after = magnitudes(basis.working, sizes);
  double most = 1.0;
  for (Index j = 0; j < before.size(); ++j) {
    if (redundant.count(j) > 0 || before[j] == 0.0) continue;
    if (after[j] == 0.0 && !basis.working[j].empty()) continue;
    most =
        std::max(most, before[j] / basis.change[j].back().value.hi / after[j]);
  }
  return most;
}

Basis rounded(const BasisOf<Big>& big) {
  Basis basis;
  for (std::size_t j = 0; j < big.working.size(); ++j) {
    basis.working.push_back(converted<Extended>(big.working[j]));
    basis.change.push_back(converted<Extended>(big.change[j]));
  }
  return basis;
}

// U^-T, except that an aliased working column passes its coefficient on to the
// earlier ones that explain it.
SparseMatrix user_map(const Factor& factor, ColumnsOf<Big> change,
                      const Context& context) {
  const Index size = factor.columns();
  for (Index j = 0; j < size; ++j) {
    if (!factor.aliased(j)) continue;
    const ExtendedMatrix shares = projection(factor, j, context);
    change[j].clear();
    for (Index k = 0; k < j; ++k) append(change[j], k, Big(-shares(k)));
    change[j].push_back({j, Big(extend(1.0))});
  }
  SparseMatrix map(size);
  for (Index i = 0; i < size; ++i) {
    std::vector<Big> rest(i + 1);
    rest[i] = Big(extend(1.0));
    for (Index j = i; j >= 0; --j) {
      if (rest[j].hi == 0.0) continue;
      const Big coef = scaled(rest[j], 1.0 / change[j].back().value.hi);
      for (const auto& [k, value] : change[j]) rest[k] = rest[k] - value * coef;
      if (!factor.aliased(j)) append(map[j], i, Extended(coef));
    }
    context.poll(static_cast<double>(i) / static_cast<double>(size));
  }
  return map;
}

// The norm of D (R' R)^-1 D for D = diag(norms), by power iteration.
double inflation(const ExtendedMatrix& upper, const Eigen::VectorXd& norms) {
  // An irregular start, which no design is likely to be orthogonal to.
  Eigen::VectorXd x(norms.size());
  for (Index j = 0; j < x.size(); ++j) x[j] = std::sin((j + 1.0) * (j + 1.0));
  for (int step = 0; step < 3; ++step) {
    const double length = std::sqrt(inner(x, x));
    if (length > 0.0) x /= length;
    x = solve(upper, solve_transposed(upper, scaled_rows(norms.data(), x)));
    x = scaled_rows(norms.data(), x);
  }
  return std::sqrt(inner(x, x));
}

}  // namespace

std::vector<Index> Factor::kept() const {
  std::vector<Index> kept;
  for (Index j = 0; j < columns(); ++j) {
    if (!aliased(j)) kept.push_back(j);
  }
  return kept;
}

Factor factorize(const Design& design, const Moments& moments,
                 const Selection& which, const Context& context) {
  const Eigen::VectorXd atom_norms = moments.norms();
  Factor factor;
  factor.atoms = design.size();
  factor.precision = moments.precision;
  const SparseMatrix columns = model_columns(design, which);
  const std::set<Index> redundant = redundant_columns(design, which);
  const Eigen::VectorXd all = with_empty_atoms(atom_norms);
  const auto cancels = [&](const Eigen::VectorXd& sizes) {
    return cancellation(columns, factor.basis, sizes, redundant);
  };
  factor.basis = make_basis(columns, atom_norms, redundant);
  BasisOf<Big> big;
  if ((design.has_cells() && cancels(all) > kMostExtendedCancellation) ||
      (checks_contrasts(design) && cancels(atom_norms) > kLeftWithRounding)) {
    big = make_basis(model_columns<Big>(design, which), atom_norms, redundant);
    factor.basis = rounded(big);
    if (design.has_cells() && cancels(all) > kMostBigCancellation) {
      throw TooFarApart();
    }
  }
  const SparseMatrix& working = factor.basis.working;
  factor.sizes = rounding_sizes(design, working, atom_norms);
  Cholesky found = cholesky(moments, working, factor.sizes, context);
  factor.upper = std::move(found.upper);
  factor.tolerance = std::move(found.tolerance);
  factor.inflation = inflation(factor.upper, magnitudes(working, atom_norms));
  check_dummies(design, moments, factor);
  check_nested(design, factor);
  if (!big.change.empty()) {
    factor.to_user = user_map(factor, std::move(big.change), context);
  }
  return factor;
}

ExtendedMatrix projection(const Factor& factor, Index j,
                          const Context& context) {
  return back_substitute(factor, factor.upper.columns({j}), context);
}

ExtendedMatrix back_substitute(const Factor& factor, ExtendedMatrix rest,
                               const Context& context) {
  ExtendedMatrix coef(factor.columns(), 1);
  for (Index j = factor.columns() - 1; j >= 0; --j) {
    if (factor.aliased(j) || rest(j).hi == 0.0) continue;
    coef.set(j, 0, rest(j) / factor.upper(j, j));
    add_columns(factor.upper, {{j, coef(j)}}, extend(-1.0), j, rest, 0,
                context);
  }
  return coef;
}

}  // namespace likelm
