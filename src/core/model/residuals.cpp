#include "core/model/residuals.h"

#include "core/rows/projector.h"

namespace likelm {

ResidualSums write_residuals(const Layout& layout, const Data& data,
                             const Factor& factor, double weight_scale,
                             const Residuals& out, const Context& context) {
  const Map map = {residual_map(factor).values, factor.refinement};
  const Source& response = data.sources[layout.design.response];
  const Index width =
      factor.precision == Precision::kPlain ? layout.width() : 0;
  const Pass pass(layout, data, map.precision,
                  2.0 * Projector::row_cost(layout, map));
  std::vector<WideMatrix> gradients(pass.stripes(), WideMatrix(width, 1));
  std::vector<WideMatrix> squares(pass.stripes(), WideMatrix(1, 1));

  const auto start = [&](Index stripe) {
    return [&, stripe, projector = Projector(layout, map, 1, context.kernels),
            weighted = WideMatrix(Block::kRows, 1)](Block& block,
                                                    Index /*fold*/) mutable {
      const Arithmetic& loops = block.loops();
      const Index rows = block.rows();
      const In r = projector.apply(block, 0, 1).in();
      loops.multiply(block.weights(1.0 / weight_scale), r, rows,
                     weighted.out());
      // Where rows repeat, so does the rounding of a plain sum. Short runs
      // keep it as small as that of the residuals themselves.
      for (Index row = 0; row < rows; row += kRowStep) {
        loops.cross(block.dense().from(row, 0), width, weighted.in(row), 1,
                    kRowStep, false, gradients[stripe].out());
      }
      loops.cross(r, 1, weighted.in(), 1, rows, false, squares[stripe].out());

      const Index count = block.count();
      Column written(out.residuals + block.position(0), count);
      written = ConstColumn(r.hi, count) * factor.target_scale();
      Column(out.fitted + block.position(0), count) =
          ConstColumn(block.read(response, 0, 0.0), count) - written;
    };
  };
  pass.run(context, start, {}, [&](Index first, Index count) {
    if (out.checksums != nullptr) out.checksums->add(first, count);
  });

  for (Index stripe = 1; stripe < pass.stripes(); ++stripe) {
    gradients[0] += gradients[stripe];
    squares[0] += squares[stripe];
  }
  gradients[0] *= weight_scale;
  return {std::move(gradients[0]),
          square_root(squares[0](0)).hi * std::sqrt(weight_scale)};
}

}  // namespace likelm
