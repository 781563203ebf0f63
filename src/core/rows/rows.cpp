#include "core/rows/rows.h"

#include <algorithm>

#include "core/rows/projector.h"

namespace likelm {
namespace {

// Outputs are made a few at a time, so that they stay in the first cache.
constexpr Index kOutputs = 4;

}  // namespace

void evaluate(const Layout& layout, const Data& data, const Map& map,
              double* out, const Context& context, const Folds& folds) {
  const Index total = map.values.cols() / folds.count;
  const Pass pass(layout, data, map.precision,
                  Projector::row_cost(layout, map));
  const auto start = [&](Index /*stripe*/) {
    return [&, projector = Projector(layout, map, kOutputs)](
               Block& block, Index fold) mutable {
      for (Index first = 0; first < total; first += kOutputs) {
        const Index count = std::min(kOutputs, total - first);
        const WideMatrix& values =
            projector.apply(block, fold * total + first, count);
        for (Index k = 0; k < count; ++k) {
          block.write(values.in(0, k).hi, out + (first + k) * data.count);
        }
      }
    };
  };
  pass.run(context, start, folds);
}

void squared_norms(const Layout& layout, const Data& data, const Map& map,
                   double* out, const Context& context) {
  const Pass pass(layout, data, map.precision,
                  Projector::row_cost(layout, map));
  pass.run(context, [&](Index /*stripe*/) {
    return [&, projector = Projector(layout, map, kOutputs)](
               Block& block, Index /*fold*/) mutable {
      block.write(projector.squared_norms(block).in().hi, out);
    };
  });
}

ResidualSums write_residuals(const Layout& layout, const Data& data,
                             const Factor& factor, double weight_scale,
                             double* residuals, double* fitted,
                             const Context& context) {
  const Map map = {residual_map(factor).values, factor.refinement};
  const Source& response = data.sources[layout.design.response];
  const Index width =
      factor.precision == Precision::kPlain ? layout.width() : 0;
  const Pass pass(layout, data, map.precision,
                  2.0 * Projector::row_cost(layout, map));
  std::vector<WideMatrix> gradients(pass.stripes(), WideMatrix(width, 1));
  std::vector<WideMatrix> squares(pass.stripes(), WideMatrix(1, 1));

  pass.run(context, [&](Index stripe) {
    return [&, stripe, projector = Projector(layout, map, 1),
            weighted = WideMatrix(Block::kRows, 1)](Block& block,
                                                    Index /*fold*/) mutable {
      const Arithmetic& loops = block.loops();
      const Index rows = block.rows();
      const In r = projector.apply(block, 0, 1).in();
      loops.multiply(block.weights(1.0 / weight_scale), r, rows,
                     weighted.out());
      loops.cross(block.dense(), width, weighted.in(), 1, rows, false,
                  gradients[stripe].out());
      loops.cross(r, 1, weighted.in(), 1, rows, false, squares[stripe].out());

      using Column = Eigen::Map<Eigen::VectorXd>;
      using ConstColumn = Eigen::Map<const Eigen::VectorXd>;
      const Index count = block.count();
      Column written(residuals + block.position(0), count);
      written = ConstColumn(r.hi, count) * factor.target_scale();
      Column(fitted + block.position(0), count) =
          ConstColumn(block.read(response, 0, 0.0), count) - written;
    };
  });

  for (Index stripe = 1; stripe < pass.stripes(); ++stripe) {
    gradients[0] += gradients[stripe];
    squares[0] += squares[stripe];
  }
  gradients[0].hi() *= weight_scale;
  gradients[0].lo() *= weight_scale;
  return {std::move(gradients[0]),
          square_root(squares[0](0)).hi * std::sqrt(weight_scale)};
}

}  // namespace likelm
