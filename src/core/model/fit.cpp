#include "core/model/fit.h"

#include "core/design/coding.h"

namespace likelm {
namespace {

// Rows times atoms squared: about a millisecond of wide arithmetic.
constexpr double kSmall = 0x1p21;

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
  Fit fit;
  fit.moments = summarize(design, data, precision, context);
  fit.factor = factorize(design, fit.moments, model_columns(design), context);
  Factor& factor = fit.factor;
  if (!factor.reliable) {
    return fit_rows(design, data, Precision::kWide, out, context);
  }

  const ResidualSums sums = write_residuals(
      Layout(design), data, factor, fit.moments.weight_scale, out, context);
  if (precision == Precision::kPlain) refine(factor, sums.gradient);
  // Summed from the rows, the RSS has no cancellation in it.
  if (!factor.aliased(factor.target())) {
    factor.upper.set(factor.target(), factor.target(), widen(sums.norm));
  }
  return fit;
}

}  // namespace likelm
