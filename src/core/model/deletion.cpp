#include "core/model/deletion.h"

#include <algorithm>

#include "core/design/coding.h"
#include "core/rows/projector.h"
#include "core/rows/rows.h"

namespace likelm {
namespace {

using Column = Eigen::Map<Eigen::ArrayXd>;
using ConstColumn = Eigen::Map<const Eigen::ArrayXd>;

// Below this, 1 - h has lost too many of a double's digits.
constexpr double kLeastPlainSlack = 1e-3;
// What rounding can leave of a sum of z^2 that is truly zero.
constexpr double kLeastAddedSlack = 1e-20;
constexpr Index kFitsAtOnce = 4;

Map spread_map(const Factor& factor, Precision precision,
               const Context& context) {
  return {coordinates(factor, precision, context).columns(factor.kept()),
          precision};
}

void write_rows(const Layout& layout, const Data& data, const Factor& factor,
                const Map& spread, Deletions<double> out,
                const Context& context) {
  const Map miss = residual_map(factor);
  const Pass pass(layout, data, std::max(spread.precision, miss.precision),
                  Projector::row_cost(layout, spread));
  pass.run(context, [&](Index /*stripe*/) {
    return [&,
            spreads = Projector(layout, spread, kFitsAtOnce, context.kernels),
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
          factor.target_scale();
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

// Adds up the weighted squared errors of one stripe's blocks.
class PathVisitor {
 public:
  PathVisitor(const Layout& layout, const Path& path, const Kernels& kernels)
      : plain_(kernels.plain),
        projector_(layout, path.axes, path.effects.size(), kernels),
        shares_(path.shares),
        losses_(path.effects.asDiagonal() * path.shares),
        squares_(Block::kRows, path.effects.size()),
        residuals_(Block::kRows, kFitsAtOnce),
        slack_(Block::kRows, kFitsAtOnce) {}

  void add(const Block& block, In weights, Deletions<const double> base,
           Deletions<double> out, Eigen::Ref<Eigen::VectorXd> sums) {
    const Index axes = squares_.cols();
    const Index count = block.count();
    const Index first = block.position(0);
    const ConstColumn w(weights.hi, count);
    const ConstColumn base_slack(base.slack + first, count);
    const bool pinned = base_slack.minCoeff() == 0.0;
    const WideMatrix& z = projector_.apply(block, 0, axes);
    for (Index k = 0; k < axes; ++k) {
      plain_.multiply(z.in(0, k), z.in(0, k), block.rows(), squares_.out(0, k));
    }
    for (Index fit = 0; fit < shares_.cols(); ++fit) {
      const Index k = fit % kFitsAtOnce;
      if (k == 0) start_fits(z, fit, block.rows());
      Column residuals(residuals_.out(0, k).hi, count);
      Column slack(slack_.out(0, k).hi, count);
      residuals += ConstColumn(base.residuals + first, count);
      slack = base_slack + w * slack;
      if (pinned) {
        slack = (base_slack == 0.0 && slack <= kLeastAddedSlack)
                    .select(std::nan(""), slack);
      }
      sums[fit] += (w * (residuals / slack).square()).sum();
      if (out.slack == nullptr) continue;
      Column(out.residuals + first, count) = residuals;
      Column(out.slack + first, count) = slack;
    }
  }

 private:
  void start_fits(const WideMatrix& z, Index first, Index rows) {
    const Index fits = std::min(kFitsAtOnce, shares_.cols() - first);
    residuals_.hi().setZero();
    slack_.hi().setZero();
    plain_.combine(z.in(), z.cols(), losses_.in(0, first), fits, rows,
                   residuals_.out());
    plain_.combine(squares_.in(), z.cols(), shares_.in(0, first), fits, rows,
                   slack_.out());
  }

  const Arithmetic& plain_;
  Projector projector_;
  WideMatrix shares_;
  WideMatrix losses_;  // the effects times their shares
  WideMatrix squares_;
  WideMatrix residuals_;
  WideMatrix slack_;
};

}  // namespace

void write_deletions(const Design& design, const Data& data,
                     const Factor& factor, Deletions<double> out,
                     const Context& context) {
  const Layout layout(design);
  write_rows(layout, data, factor,
             spread_map(factor, row_precision(factor), context), out, context);
  if (Column(out.slack, data.count).minCoeff() >= kLeastPlainSlack) return;
  const Factor wide = factor.precision == Precision::kWide
                          ? factor
                          : factorize(design,
                                      accumulate(layout, data, Precision::kWide,
                                                 {}, context)[0],
                                      model_columns(design), context);
  const Map spread = spread_map(wide, Precision::kWide, context);
  write_rows(layout, data, wide, spread, out, context);
  zero_rounding(layout, data, wide, spread, out.slack, context);
}

Eigen::VectorXd path_errors(const Layout& layout, const Data& data,
                            const Path& path,
                            Deletions<const double> least_squares,
                            Deletions<double> out, const Context& context) {
  const Index fits = path.shares.cols();
  const Pass pass(layout, data, path.axes.precision,
                  Projector::row_cost(layout, path.axes) +
                      2.0 * static_cast<double>(path.shares.size()));
  // The last row holds the sum of the weights.
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(fits + 1, pass.stripes());
  pass.run(context, [&](Index stripe) {
    return [&, stripe, visitor = PathVisitor(layout, path, context.kernels)](
               Block& block, Index /*fold*/) mutable {
      const In weights = block.weights(1.0);
      visitor.add(block, weights, least_squares, out, sums.col(stripe));
      sums(fits, stripe) += ConstColumn(weights.hi, block.count()).sum();
    };
  });
  return sums.topRows(fits).rowwise().sum() / sums.row(fits).sum();
}

}  // namespace likelm
