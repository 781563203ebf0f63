#include "core/rows/projector.h"

#include <algorithm>

namespace likelm {
namespace {

void clear(WideMatrix& matrix, Index cols, Precision precision) {
  const Out all = matrix.out();
  std::fill_n(all.hi, cols * all.stride, 0.0);
  if (precision == Precision::kWide)
    std::fill_n(all.lo, cols * all.stride, 0.0);
}

}  // namespace

Projector::Projector(const Layout& layout, const Map& map, Index most_outputs)
    : map_(map),
      outputs_(Block::kRows, std::min(most_outputs, map.values.cols())),
      gathered_(Block::kRows, 1),
      squares_(Block::kRows, 1) {
  if (map.values.rows() != layout.design.size()) {
    throw std::invalid_argument("the map is for another design");
  }
  if (layout.strips.empty()) return;
  dense_ = WideMatrix(layout.width(), map.values.cols());
  for (Index k = 0; k < dense_.cols(); ++k) {
    for (Index j = 0; j < dense_.rows(); ++j) {
      dense_.set(j, k, map.values(layout.dense[j].atom, k));
    }
  }
}

const WideMatrix& Projector::apply(const Block& block, Index first,
                                   Index count) {
  const Layout& layout = block.layout();
  const WideMatrix& dense = layout.strips.empty() ? map_.values : dense_;
  clear(outputs_, count, map_.precision);
  block.loops().combine(block.dense(), layout.width(), dense.in(0, first),
                        count, block.rows(), outputs_.out());
  for (const Layout::Strip& strip : layout.strips) {
    const int* codes = block.codes(strip.coder);
    const auto cells = static_cast<Index>(strip.atoms.size());
    const Out gathered = gathered_.out();
    for (Index k = 0; k < count; ++k) {
      const In coef = map_.values.in(0, first + k);
      for (Index i = 0, rows = block.count(); i < rows; ++i) {
        const bool in_cell = codes[i] < cells;
        gathered.hi[i] = in_cell ? coef.hi[strip.atoms[codes[i]]] : 0.0;
        gathered.lo[i] = in_cell ? coef.lo[strip.atoms[codes[i]]] : 0.0;
      }
      block.loops().multiply_add(gathered_.in(), block.dense(strip.dense),
                                 block.rows(), outputs_.out(0, k));
    }
  }
  return outputs_;
}

const WideMatrix& Projector::squared_norms(const Block& block) {
  const Index total = map_.values.cols();
  clear(squares_, 1, map_.precision);
  for (Index first = 0; first < total; first += outputs_.cols()) {
    const Index count = std::min(outputs_.cols(), total - first);
    apply(block, first, count);
    for (Index k = 0; k < count; ++k) {
      block.loops().multiply_add(outputs_.in(0, k), outputs_.in(0, k),
                                 block.rows(), squares_.out());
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
