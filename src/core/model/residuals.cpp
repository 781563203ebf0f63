#include "core/model/residuals.h"

#include "core/design/rounding.h"
#include "core/rows/projector.h"

namespace likelm {
namespace {

// Rows that repeat, as in discrete data, repeat their rounding too. So the
// error of a plain Z' A r can grow as n, which is as sqrt(n) standard errors.
Precision residual_precision(const LeastSquares& solved,
                             const Moments& moments) {
  constexpr double kMostError = 1e-12;
  const double signal_to_noise =
      magnitudes({solved.response.target.working}, moments.norms())[0] /
      solved.response.residual_norm;
  const double growth = signal_to_noise + std::sqrt(solved.factor.inflation);
  return 0x1p-53 * std::sqrt(moments.count) * growth <= kMostError
             ? moments.precision
             : Precision::kExtended;
}

}  // namespace

ResidualSums write_residuals(const Layout& layout, const Data& data,
                             const LeastSquares& solved, const Moments& moments,
                             const Residuals& out, const Context& context) {
  const Map map = {residual_map(solved.factor, solved.response).values,
                   residual_precision(solved, moments)};
  const double weight_scale = moments.weight_scale;
  const Source& response = data.sources[layout.design.response];
  const Index width =
      moments.precision == Precision::kPlain ? layout.width() : 0;
  const Pass pass(layout, data, map.precision,
                  2.0 * Projector::row_cost(layout, map));
  std::vector<ExtendedMatrix> gradients(pass.stripes(),
                                        ExtendedMatrix(width, 1));
  std::vector<ExtendedMatrix> squares(pass.stripes(), ExtendedMatrix(1, 1));

  const auto start = [&](Index stripe) {
    return [&, stripe, projector = Projector(layout, map, 1, context.kernels),
            weighted = ExtendedMatrix(Block::kRows, 1)](
               Block& block, Index /*fold*/) mutable {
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
      written = ConstColumn(r.hi, count) * solved.response.target.scale;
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
