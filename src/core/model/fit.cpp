#include "core/model/fit.h"

#include <tuple>

namespace likelm {
namespace {

// Rows times atoms squared: about a millisecond of wide arithmetic.
constexpr double kSmall = 0x1p21;
// Up to this, wide moments leave 20 digits.
constexpr double kMostInflation = 1e12;
// Chunks pay for added atoms whether or not they need them, so they get fewer.
constexpr Index kMostChunkAtoms = 128;

Fit solve_all(const Design& design, Moments moments, const Context& context) {
  Factor factor = factorize(design, moments, {}, context);
  return {std::move(moments), std::move(factor)};
}

// Whether other atoms might find more digits, or a higher rank. A column that
// has no tolerance is zero beyond doubt.
bool is_doubtful(const Factor& factor) {
  for (Index j = 0; j <= factor.target(); ++j) {
    if (factor.aliased(j) && factor.tolerance[j] > 0.0) return true;
  }
  return factor.inflation > kMostInflation;
}

// Lost digits can alias a column or make a fit exact, but never the reverse.
auto merit(const Factor& factor) {
  return std::tuple(factor.kept().size(), !factor.aliased(factor.target()),
                    -factor.inflation);
}

Fit fit_moments(Design& design, const Data& data, Precision precision,
                const Context& context) {
  Fit fit =
      solve_all(design, summarize(design, data, precision, context), context);
  if (!fit.factor.reliable) {
    return fit_moments(design, data, Precision::kWide, context);
  }
  if (!has_products(design) || !is_doubtful(fit.factor)) return fit;
  Design by_cell = design;
  Fit other = solve_all(
      by_cell, summarize_by_cell(by_cell, data, kMostAtoms, context), context);
  if (merit(other.factor) <= merit(fit.factor)) return fit;
  design = std::move(by_cell);
  return other;
}

}  // namespace

Precision first_precision(const Design& design, const Data& data) {
  const auto atoms = static_cast<double>(design.size());
  const auto rows = static_cast<double>(data.count);
  const bool wide = rows * atoms * atoms <= kSmall || rows <= atoms ||
                    !Layout(design).strips.empty();
  return wide ? Precision::kWide : Precision::kPlain;
}

Fit fit_rows(Design& design, const Data& data, Precision precision,
             const Residuals& out, const Context& context) {
  Fit fit = fit_moments(design, data, precision, context);
  Factor& factor = fit.factor;
  const ResidualSums sums = write_residuals(
      Layout(design), data, factor, fit.moments.weight_scale, out, context);
  if (factor.precision == Precision::kPlain) refine(factor, sums.gradient);
  // Summed from the rows, the RSS has no cancellation in it.
  if (!factor.aliased(factor.target())) {
    factor.upper.set(factor.target(), factor.target(), widen(sums.norm));
  }
  return fit;
}

Moments summarize_rows(Design& design, const Data& data, bool mergeable,
                       const Context& context) {
  if (!has_products(design)) {
    return summarize(design, data, Precision::kWide, context);
  }
  return mergeable
             ? summarize_by_cell(design, data, kMostChunkAtoms, context)
             : fit_moments(design, data, Precision::kWide, context).moments;
}

}  // namespace likelm
