#include "core/model/fit.h"

#include <tuple>

#include "core/design/scaling.h"

namespace likelm {
namespace {

// Rows times atoms squared: about a millisecond of extended arithmetic.
constexpr double kSmall = 0x1p21;
// Up to this, extended moments leave 20 digits.
constexpr double kMostInflation = 1e12;
// Chunks pay for added atoms whether or not they need them, so they get fewer.
constexpr Index kMostChunkAtoms = 128;

Fit solve_all(const Design& design, Moments moments, const Context& context) {
  LeastSquares solved = least_squares(design, moments, {}, context);
  return {std::move(moments), std::move(solved)};
}

// Whether plain moments fail on a sample of many rows, as they then would on
// all of them. It only saves a pass: either answer leads to an accurate fit.
bool sample_needs_extended(const Design& design, const Data& data,
                           const Context& context) {
  const Index size = std::max<Index>(1024, 16 * design.size());
  if (data.count < 64 * size) return false;
  std::vector<int> rows;
  for (const Index row : sample_rows(data, size)) {
    rows.push_back(static_cast<int>(row + 1));
  }
  Data sample = data;
  sample.rows = rows.data();
  sample.count = size;
  Design trial = design;
  try {
    const Fit fit = solve_all(
        trial, summarize(trial, sample, Precision::kPlain, context), context);
    return !is_reliable(fit.solved, fit.moments);
  } catch (const std::range_error&) {
    return false;
  }
}

// The cheapest precision that may do for these rows. Small problems are always
// extended, since that costs them nothing.
Precision first_precision(const Design& design, const Data& data,
                          const Context& context) {
  const auto atoms = static_cast<double>(design.size());
  const auto rows = static_cast<double>(data.count);
  const bool extended = rows * atoms * atoms <= kSmall || rows <= atoms ||
                        !Layout(design).strips.empty() ||
                        sample_needs_extended(design, data, context);
  return extended ? Precision::kExtended : Precision::kPlain;
}

// Whether other atoms might find more digits, a higher rank or a residual. A
// column that has no tolerance is zero beyond doubt.
bool is_doubtful(const LeastSquares& solved) {
  const auto& [factor, response, constant] = solved;
  for (Index j = 0; j < factor.columns(); ++j) {
    if (factor.aliased(j) && factor.tolerance[j] > 0.0) return true;
  }
  return factor.inflation > kMostInflation ||
         (response.residual_norm == 0.0 && !response.target.working.empty());
}

// Lost digits can alias a column or make a fit exact, but never the reverse.
auto merit(const LeastSquares& solved) {
  return std::tuple(solved.factor.kept().size(),
                    solved.response.residual_norm > 0.0,
                    -solved.factor.inflation);
}

Fit fit_moments(Design& design, const Data& data, Precision precision,
                const Context& context) {
  Fit fit =
      solve_all(design, summarize(design, data, precision, context), context);
  if (!is_reliable(fit.solved, fit.moments)) {
    return fit_moments(design, data, Precision::kExtended, context);
  }
  if (!has_products(design) || !is_doubtful(fit.solved)) return fit;
  Design by_cell = design;
  Fit other = solve_all(
      by_cell, summarize_by_cell(by_cell, data, kMostAtoms, context), context);
  if (merit(other.solved) <= merit(fit.solved)) return fit;
  design = std::move(by_cell);
  return other;
}

}  // namespace

Fit fit_rows(Design& design, const Data& data, const Residuals& out,
             const Context& context) {
  Fit fit = fit_moments(design, data, first_precision(design, data, context),
                        context);
  ResidualSums sums = write_residuals(Layout(design), data, fit.solved,
                                      fit.moments, out, context);
  Solution& solution = fit.solved.response;
  if (fit.moments.precision == Precision::kPlain) {
    refine(solution, fit.solved.factor, sums.gradient);
  }
  if (solution.residual_norm > 0.0) solution.residual_norm = sums.norm;
  fit.checksums = std::move(sums.checksums);
  return fit;
}

Moments summarize_rows(Design& design, const Data& data, bool mergeable,
                       const Context& context) {
  if (!has_products(design)) {
    return summarize(design, data, Precision::kExtended, context);
  }
  return mergeable
             ? summarize_by_cell(design, data, kMostChunkAtoms, context)
             : fit_moments(design, data, Precision::kExtended, context).moments;
}

}  // namespace likelm
