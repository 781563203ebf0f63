#include "core/rows/projector.h"

#include <algorithm>

namespace likelm {
namespace {

void clear(ExtendedMatrix& matrix, Index cols, Precision precision) {
  const Out all = matrix.out();
  std::fill_n(all.hi, cols * all.stride, 0.0);
  if (precision == Precision::kExtended) {
    std::fill_n(all.lo, cols * all.stride, 0.0);
  }
}

ExtendedMatrix rows_and_zeros(const ExtendedMatrix& matrix,
                              const std::vector<Index>& rows) {
  ExtendedMatrix taken(static_cast<Index>(rows.size()) + 1, matrix.cols());
  for (Index j = 0; j < taken.cols(); ++j) {
    for (Index i = 0; i + 1 < taken.rows(); ++i) {
      taken.set(i, j, matrix(rows[i], j));
    }
  }
  return taken;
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
  std::vector<Index> atoms;
  for (const Layout::Dense& each : layout.dense) atoms.push_back(each.atom);
  dense_ = rows_and_zeros(map.values, atoms);
  for (const Layout::Strip& strip : layout.strips) {
    strips_.push_back(rows_and_zeros(map.values, strip.atoms));
  }
}

ExtendedMatrix& Projector::apply(const Block& block, Index first, Index count) {
  const Layout& layout = block.layout();
  const ExtendedMatrix& dense = layout.strips.empty() ? map_.values : dense_;
  clear(outputs_, count, map_.precision);
  loops_.combine(block.dense(), layout.width(), dense.in(0, first), count,
                 block.rows(), outputs_.out());
  for (std::size_t s = 0; s < strips_.size(); ++s) {
    const Layout::Strip& strip = layout.strips[s];
    const int* codes = block.codes(strip.coder);
    const Out gathered = gathered_.out();
    for (Index k = 0; k < count; ++k) {
      const In coef = strips_[s].in(0, first + k);
      const auto gather = [&](const double* from, double* to) {
        std::transform(codes, codes + block.count(), to,
                       [from](int code) { return from[code]; });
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
