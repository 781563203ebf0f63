#include "core/solve/factor.h"

#include "core/design/rounding.h"

namespace likelm {
namespace {

// The norm of D (R' R)^-1 D for D = diag(norms), by power iteration.
double inflation(const ExtendedMatrix& upper, const Eigen::VectorXd& norms) {
  // An irregular start, which no design is likely to be orthogonal to.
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
  factor.basis = make_basis(model_columns(design, which), atom_norms,
                            redundant_columns(design, which));
  const SparseMatrix& working = factor.basis.working;
  factor.sizes = rounding_sizes(design, working, atom_norms);
  Cholesky found = cholesky(moments, working, factor.sizes, context);
  factor.upper = std::move(found.upper);
  factor.tolerance = std::move(found.tolerance);
  factor.inflation = inflation(factor.upper, magnitudes(working, atom_norms));
  return factor;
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
