#include "core/factor/factor.h"

#include "core/design/rounding.h"

namespace likelm {
namespace {

// Plain moments are good to a few u. Within these limits that leaves 12 digits
// in the variances, and in the coefficients on the scale of their errors.
constexpr double kMostInflation = 500.0;
constexpr double kMostSignalToNoise = 100.0;

// The norm of D (R' R)^-1 D for D = diag(norms), by power iteration.
double inflation(const WideMatrix& upper, const Eigen::VectorXd& norms) {
  // Any start will do that has no pattern in common with a design.
  Eigen::VectorXd x = Eigen::ArrayXd::LinSpaced(
                          norms.size(), 1.0, static_cast<double>(norms.size()))
                          .square()
                          .sin();
  for (int step = 0; step < 3; ++step) {
    x = solve(upper,
              solve_transposed(upper, x.normalized().cwiseProduct(norms)))
            .cwiseProduct(norms);
  }
  return x.norm();
}

bool is_reliable(const Factor& factor, const Eigen::VectorXd& norms) {
  if (factor.precision == Precision::kWide) return true;
  // A column with no norm is zero in every row, and aliased beyond doubt.
  const Eigen::ArrayXd pivots = factor.upper.hi().diagonal();
  return factor.inflation <= kMostInflation &&
         (pivots * kMostSignalToNoise >= norms.array()).all();
}

// Rows that repeat, as in discrete data, repeat their rounding too. So the
// error of a plain A' W r can grow as n, which is as sqrt(n) standard errors.
bool refines_in_plain(const Factor& factor, const Eigen::VectorXd& norms,
                      double count) {
  constexpr double kMostError = 1e-12;
  const Index t = factor.target();
  const double signal_to_noise = norms[t] / factor.upper(t, t).hi;
  const double growth = signal_to_noise + std::sqrt(factor.inflation);
  return factor.precision == Precision::kPlain &&
         0x1p-53 * std::sqrt(count) * growth <= kMostError;
}

WideMatrix back_substitute(const Factor& factor, const Context& context) {
  WideMatrix rest = factor.upper.block(0, factor.target(), factor.columns(), 1);
  WideMatrix solution(factor.columns(), 1);
  for (Index j = factor.columns() - 1; j >= 0; --j) {
    if (factor.aliased(j)) continue;
    solution.set(j, 0, rest(j) / factor.upper(j, j));
    add_columns(factor.upper, {{j, solution(j)}}, widen(-1.0), j, rest, 0,
                context);
  }
  return solution;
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
  SparseMatrix columns = model_columns(design, which);
  const auto count = static_cast<Index>(columns.size());
  columns.push_back(target_column(design));
  columns.push_back({{0, widen(1.0)}});
  const Eigen::VectorXd atom_norms = moments.norms();

  Factor factor;
  factor.atoms = design.size();
  factor.precision = moments.precision;
  factor.basis =
      reduce(columns, count, atom_norms, redundant_columns(design, which));
  const SparseMatrix& working = factor.basis.working;
  Cholesky found =
      cholesky(moments, working, count,
               rounding_sizes(design, working, atom_norms), context);
  factor.upper = std::move(found.upper);
  factor.tolerance = std::move(found.tolerance);
  factor.solution = back_substitute(factor, context);

  Eigen::VectorXd norms(working.size());
  for (Index j = 0; j < norms.size(); ++j) {
    norms[j] = magnitude(working[j], atom_norms);
  }
  factor.inflation = inflation(factor.upper, norms.head(count));
  factor.reliable = is_reliable(factor, norms);
  if (refines_in_plain(factor, norms, moments.count)) {
    factor.refinement = Precision::kPlain;
  }
  return factor;
}

void refine(Factor& factor, const WideMatrix& gradient) {
  Eigen::VectorXd slope(factor.columns());
  for (Index j = 0; j < slope.size(); ++j) {
    slope[j] = dot(factor.basis.working[j], gradient).hi;
  }
  factor.solution +=
      WideMatrix(solve(factor.upper, solve_transposed(factor.upper, slope)));
}

}  // namespace likelm
