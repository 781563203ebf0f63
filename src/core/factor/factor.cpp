#include "core/factor/factor.h"

#include "core/design/coding.h"

namespace likelm {
namespace {

// Plain moments are good to a few u. Within these limits that leaves 12 digits
// in the variances, and in the coefficients on the scale of their errors.
constexpr double kMostInflation = 500.0;
constexpr double kMostSignalToNoise = 100.0;

// How large each atom's data are, which sets how much their rounding moves it:
// z = (x - shift) / scale carries the rounding of x, not of z.
Eigen::VectorXd unshifted_norms(const Design& design,
                                const Eigen::VectorXd& norms) {
  Eigen::VectorXd sizes = norms;
  for (Index a = 0; a < design.size(); ++a) {
    const Atom& atom = design.atoms()[a];
    for (auto piece = atom.begin(); piece != atom.end(); ++piece) {
      const Variable& variable = design.variables[piece->first];
      if (variable.kind == Variable::Kind::kFactor) continue;
      const bool power = variable.kind == Variable::Kind::kPolynomial;
      const Index j = power ? 0 : piece->second;
      Atom lower(atom.begin(), piece);
      if (power && piece->second > 0) {
        lower.emplace_back(piece->first, piece->second - 1);
      }
      lower.insert(lower.end(), piece + 1, atom.end());
      sizes[a] += std::abs(variable.shift[j] / variable.scale[j]) *
                  norms[design.index_of(lower)];
    }
  }
  return sizes;
}

// For each column, the sum over its entries of |entry| times that row's value.
Eigen::VectorXd magnitudes(const SparseMatrix& columns,
                           const Eigen::VectorXd& values) {
  Eigen::VectorXd result =
      Eigen::VectorXd::Zero(static_cast<Index>(columns.size()));
  for (Index j = 0; j < result.size(); ++j) {
    for (const auto& [row, value] : columns[j]) {
      result[j] += std::abs(value.hi) * values[row];
    }
  }
  return result;
}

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
                 SparseMatrix columns, const Context& context) {
  const auto count = static_cast<Index>(columns.size());
  columns.push_back(target_column(design));
  columns.push_back({{0, widen(1.0)}});
  const Eigen::VectorXd atom_norms = moments.norms();

  Factor factor;
  factor.atoms = design.size();
  factor.precision = moments.precision;
  factor.basis = reduce(columns, count, atom_norms);
  const SparseMatrix& working = factor.basis.working;
  Cholesky found = cholesky(
      moments, working, count,
      magnitudes(working, unshifted_norms(design, atom_norms)), context);
  factor.upper = std::move(found.upper);
  factor.tolerance = std::move(found.tolerance);
  factor.solution = back_substitute(factor, context);

  const Eigen::VectorXd norms = magnitudes(working, atom_norms);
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
