#include "core/model/deletion.h"

#include <algorithm>

#include "core/rows/projector.h"
#include "core/rows/rows.h"

namespace likelm {
namespace {

// Below this, 1 - h has lost too many of a double's digits.
constexpr double kLeastPlainOneMinusH = 1e-3;

Map root_map(const Factor& factor, Precision precision,
             const Context& context) {
  return {coordinates(factor, precision, context).columns(factor.kept()),
          precision};
}

void write_rows(const Layout& layout, const Data& data, const Factor& factor,
                const Solution& solution, const Map& root,
                Deletions<double> out, const Context& context) {
  const Map residual = residual_map(factor, solution);
  const Pass pass(layout, data, std::max(root.precision, residual.precision),
                  Projector::row_cost(layout, root));
  pass.run(context, [&](Index /*stripe*/) {
    return [&,
            to_root =
                Projector(layout, root, Projector::kColumns, context.kernels),
            to_residual = Projector(layout, residual, 1, context.kernels),
            leverage = ExtendedMatrix(Block::kRows, 1)](
               Block& block, Index /*fold*/) mutable {
      const Index count = block.count();
      block.loops().multiply(to_root.squared_norms(block).in(),
                             block.weights(1.0), block.rows(), leverage.out());
      const In h = leverage.in();
      Column(out.one_minus_h + block.position(0), count) =
          (1.0 - ConstColumn(h.hi, count)) - ConstColumn(h.lo, count);
      Column(out.residuals + block.position(0), count) =
          ConstColumn(to_residual.apply(block, 0, 1).in().hi, count) *
          solution.target.scale;
    };
  });
}

// Sets 1 - h to 0 where leaving the row out would alias a column. The columns
// that the row lies along would keep sqrt(1 - h) of their residual norms, which
// is compared with their tolerances.
void zero_rounding(const Layout& layout, const Data& data, const Factor& factor,
                   const Map& root, double* one_minus_h,
                   const Context& context) {
  Map rounding = {ExtendedMatrix(root.values.hi()), Precision::kPlain};
  Index k = 0;
  for (const Index j : factor.kept()) {
    rounding.values.hi().col(k++) *=
        factor.tolerance[j] / factor.upper(j, j).hi;
  }
  std::vector<double> least(data.count);
  evaluate(layout, data, {{rounding, true, least.data()}}, context);
  for (Index i = 0; i < data.count; ++i) {
    const double w = data.weights.absent() ? 1.0 : data.weights[data.row(i)];
    if (one_minus_h[i] <= w * least[i]) one_minus_h[i] = 0.0;
  }
}

}  // namespace

void write_deletions(const Design& design, const Data& data,
                     const Factor& factor, const Solution& solution,
                     Deletions<double> out, const Context& context) {
  const Layout layout(design);
  Map root = root_map(factor, row_precision(factor), context);
  write_rows(layout, data, factor, solution, root, out, context);
  const double least = Column(out.one_minus_h, data.count).minCoeff();
  if (least >= kLeastPlainOneMinusH) return;

  if (factor.precision == Precision::kPlain) {
    const LeastSquares solved = least_squares(
        design, accumulate(layout, data, Precision::kExtended, {}, context)[0],
        {}, context);
    write_deletions(design, data, solved.factor, solved.response, out, context);
    return;
  }
  if (root.precision == Precision::kPlain) {
    root = root_map(factor, Precision::kExtended, context);
    write_rows(layout, data, factor, solution, root, out, context);
  }
  zero_rounding(layout, data, factor, root, out.one_minus_h, context);
}

}  // namespace likelm
