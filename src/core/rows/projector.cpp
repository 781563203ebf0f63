#include "core/rows/projector.h"

#include <algorithm>
#include <array>

namespace likelm {
namespace {

void clear(ExtendedMatrix& matrix, Index cols, Precision precision) {
  const Out all = matrix.out();
  std::fill_n(all.hi, cols * all.stride, 0.0);
  if (precision == Precision::kExtended) {
    std::fill_n(all.lo, cols * all.stride, 0.0);
  }
}

}  // namespace

Projector::Projector(const Layout& layout, const Map& map, Index most_outputs,
                     const Kernels& kernels)
    : map_(map),
      loops_(arithmetic(kernels, map.precision)),
      outputs_(Block::kRows, std::min(most_outputs, map.values.cols())),
      gathered_(Block::kRows, 1),
      squares_(Block::kRows, 1) {
  if (map.values.rows() != layout.design.size()) {
    throw std::invalid_argument("the map is for another design");
  }
  if (layout.strips.empty()) return;
  dense_ = {layout.width(), map.values.cols()};
  for (Index j = 0; j < dense_.cols(); ++j) {
    for (Index i = 0; i < dense_.rows(); ++i) {
      dense_.set(i, j, map.values(layout.dense[i].atom, j));
    }
  }
}

ExtendedMatrix& Projector::apply(const Block& block, Index first, Index count) {
  const Layout& layout = block.layout();
  const ExtendedMatrix& dense = layout.strips.empty() ? map_.values : dense_;
  clear(outputs_, count, map_.precision);
  loops_.combine(block.dense(), layout.width(), dense.in(0, first), count,
                 block.rows(), outputs_.out());
  for (const Layout::Strip& strip : layout.strips) {
    // A row in no cell gets the zero that pads the map.
    std::array<Index, Block::kRows> atoms;
    const int* codes = block.codes(strip.coder);
    const auto cells = static_cast<int>(strip.atoms.size());
    for (Index i = 0; i < block.count(); ++i) {
      const Index atom = strip.atoms[std::min(codes[i], cells - 1)];
      atoms[i] = codes[i] < cells ? atom : map_.values.rows();
    }
    const Out gathered = gathered_.out();
    for (Index k = 0; k < count; ++k) {
      const In coef = map_.values.in(0, first + k);
      const auto gather = [&](const double* from, double* to) {
        std::transform(atoms.data(), atoms.data() + block.count(), to,
                       [from](Index atom) { return from[atom]; });
      };
      gather(coef.hi, gathered.hi);
      if (map_.precision == Precision::kExtended) gather(coef.lo, gathered.lo);
      loops_.multiply_add(gathered_.in(), block.dense(strip.dense),
                          block.rows(), outputs_.out(0, k));
    }
  }
  return outputs_;
}

const ExtendedMatrix& Projector::squared_norms(const Block& block) {
  const Index total = map_.values.cols();
  clear(squares_, 1, map_.precision);
  for (Index first = 0; first < total; first += outputs_.cols()) {
    const Index count = std::min(outputs_.cols(), total - first);
    apply(block, first, count);
    for (Index k = 0; k < count; ++k) {
      loops_.multiply_add(outputs_.in(0, k), outputs_.in(0, k), block.rows(),
                          squares_.out());
    }
  }
  return squares_;
}

double Projector::row_cost(const Layout& layout, const Map& map) {
  const auto strips = static_cast<Index>(layout.strips.size());
  return static_cast<double>((layout.width() + 16 * strips) *
                             map.values.cols());
}

}  // namespace likelm
