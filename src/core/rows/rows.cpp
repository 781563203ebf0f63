#include "core/rows/rows.h"

#include <algorithm>

#include "core/rows/projector.h"

namespace likelm {
namespace {

// Writes `total` of the map's columns, from `first`, at a distance of `stride`.
void write_columns(Projector& projector, const Block& block, Index first,
                   Index total, double* out, Index stride) {
  for (Index done = 0; done < total; done += Projector::kColumns) {
    const Index count = std::min(Projector::kColumns, total - done);
    const ExtendedMatrix& values = projector.apply(block, first + done, count);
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
      projectors.emplace_back(layout, output.map, Projector::kColumns,
                              context.kernels);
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

}  // namespace likelm
