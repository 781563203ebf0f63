#include "core/rows/rows.h"

#include <algorithm>

#include "core/rows/projector.h"

namespace likelm {
namespace {

// Columns are made a few at a time, so that they stay in the first cache.
constexpr Index kColumns = 4;

// Writes `total` of the map's columns, from `first`, at a distance of `stride`.
void write_columns(Projector& projector, const Block& block, Index first,
                   Index total, double* out, Index stride) {
  for (Index done = 0; done < total; done += kColumns) {
    const Index count = std::min(kColumns, total - done);
    const WideMatrix& values = projector.apply(block, first + done, count);
    for (Index k = 0; k < count; ++k) {
      block.write(values.in(0, k).hi, out + (done + k) * stride);
    }
  }
}

}  // namespace

void evaluate(const Layout& layout, const Data& data,
              const std::vector<Output>& outputs, const Context& context,
              const Folds& folds) {
  Precision precision = Precision::kPlain;
  double cost = 0.0;
  for (const Output& output : outputs) {
    precision = std::max(precision, output.map.precision);
    cost += Projector::row_cost(layout, output.map);
  }
  const auto start = [&](Index /*stripe*/) {
    std::vector<Projector> projectors;
    projectors.reserve(outputs.size());
    for (const Output& output : outputs) {
      projectors.emplace_back(layout, output.map, kColumns, context.kernels);
    }
    return [&, projectors = std::move(projectors)](Block& block,
                                                   Index fold) mutable {
      for (std::size_t i = 0; i < outputs.size(); ++i) {
        const auto& [map, squared, out] = outputs[i];
        const Index total = map.values.cols() / folds.count;
        if (squared) {
          block.write(projectors[i].squared_norms(block).in().hi, out);
        } else {
          write_columns(projectors[i], block, fold * total, total, out,
                        data.count);
        }
      }
    };
  };
  Pass(layout, data, precision, cost).run(context, start, folds);
}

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
      loops.cross(block.dense(), width, weighted.in(), 1, rows, false,
                  gradients[stripe].out());
      loops.cross(r, 1, weighted.in(), 1, rows, false, squares[stripe].out());

      using Column = Eigen::Map<Eigen::VectorXd>;
      using ConstColumn = Eigen::Map<const Eigen::VectorXd>;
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
  gradients[0].hi() *= weight_scale;
  gradients[0].lo() *= weight_scale;
  return {std::move(gradients[0]),
          square_root(squares[0](0)).hi * std::sqrt(weight_scale)};
}

}  // namespace likelm
