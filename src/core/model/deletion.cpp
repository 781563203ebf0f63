#include "core/model/deletion.h"

#include <algorithm>

#include "core/rows/projector.h"
#include "core/rows/rows.h"

namespace likelm {
namespace {

// Below this, 1 - h has lost too many of a double's digits.
constexpr double kLeastPlainSlack = 1e-3;

Map spread_map(const Factor& factor, Precision precision,
               const Context& context) {
  return {coordinates(factor, precision, context).columns(factor.kept()),
          precision};
}

void write_rows(const Layout& layout, const Data& data, const Factor& factor,
                const Solution& solution, const Map& spread,
                Deletions<double> out, const Context& context) {
  const Map miss = residual_map(factor, solution);
  const Pass pass(layout, data, std::max(spread.precision, miss.precision),
                  Projector::row_cost(layout, spread));
  pass.run(context, [&](Index /*stripe*/) {
    return [&,
            spreads =
                Projector(layout, spread, Projector::kColumns, context.kernels),
            misses = Projector(layout, miss, 1, context.kernels),
            leverage = WideMatrix(Block::kRows, 1)](Block& block,
                                                    Index /*fold*/) mutable {
      const Index count = block.count();
      block.loops().multiply(spreads.squared_norms(block).in(),
                             block.weights(1.0), block.rows(), leverage.out());
      const In h = leverage.in();
      Column(out.slack + block.position(0), count) =
          (1.0 - ConstColumn(h.hi, count)) - ConstColumn(h.lo, count);
      Column(out.residuals + block.position(0), count) =
          ConstColumn(misses.apply(block, 0, 1).in().hi, count) *
          solution.target.scale;
    };
  });
}

// Without a row, the columns that it lies along keep sqrt(slack) of their
// residual norms. If that is within their tolerances, they are aliased.
void zero_rounding(const Layout& layout, const Data& data, const Factor& factor,
                   const Map& spread, double* slack, const Context& context) {
  Map doubt = {WideMatrix(spread.values.hi()), Precision::kPlain};
  Index k = 0;
  for (const Index j : factor.kept()) {
    doubt.values.hi().col(k++) *= factor.tolerance[j] / factor.upper(j, j).hi;
  }
  std::vector<double> least(data.count);
  evaluate(layout, data, {{doubt, true, least.data()}}, context);
  for (Index i = 0; i < data.count; ++i) {
    const double w = data.weights.absent() ? 1.0 : data.weights[data.row(i)];
    if (slack[i] <= w * least[i]) slack[i] = 0.0;
  }
}

}  // namespace

void write_deletions(const Design& design, const Data& data,
                     const Factor& factor, const Solution& solution,
                     Deletions<double> out, const Context& context) {
  const Layout layout(design);
  Map spread = spread_map(factor, row_precision(factor), context);
  write_rows(layout, data, factor, solution, spread, out, context);
  if (Column(out.slack, data.count).minCoeff() >= kLeastPlainSlack) return;

  if (factor.precision == Precision::kPlain) {
    const LeastSquares solved = least_squares(
        design, accumulate(layout, data, Precision::kWide, {}, context)[0], {},
        context);
    write_deletions(design, data, solved.factor, solved.response, out, context);
    return;
  }
  if (spread.precision == Precision::kPlain) {
    spread = spread_map(factor, Precision::kWide, context);
    write_rows(layout, data, factor, solution, spread, out, context);
  }
  zero_rounding(layout, data, factor, spread, out.slack, context);
}

}  // namespace likelm
