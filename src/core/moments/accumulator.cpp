#include "core/moments/accumulator.h"

#include <algorithm>

namespace likelm {
namespace {

Index cells(const Layout::Strip& strip) {
  return static_cast<Index>(strip.atoms.size());
}

// One logarithm for the block: 256 mantissas cannot underflow.
double log_product(const double* values, Index count) {
  double mantissas = 1.0;
  int exponents = 0;
  for (Index i = 0; i < count; ++i) {
    int exponent = 0;
    mantissas *= std::frexp(values[i], &exponent);
    exponents += exponent;
  }
  int exponent = 0;
  mantissas = 2.0 * std::frexp(mantissas, &exponent);
  return std::log(mantissas) + (exponents + exponent - 1) * std::log(2.0);
}

void mirror_lower(ExtendedMatrix::Plane plane) {
  constexpr Index kTile = 64;
  for (Index j0 = 0; j0 < plane.cols(); j0 += kTile) {
    for (Index i = j0 + 1; i < plane.rows(); ++i) {
      const Index count = std::min(kTile, i - j0);
      for (Index j = j0; j < j0 + count; ++j) plane(j, i) = plane(i, j);
    }
  }
}

}  // namespace

Accumulator::Scratch::Scratch(const Layout& layout, const Data& data)
    : weights(data.weights),
      weighted(Block::kRows, weights.absent() ? 0 : layout.width()),
      by_row(layout.width(), layout.strips.empty() ? 0 : kRowStep),
      product(Block::kRows, 1) {}

Accumulator::Accumulator(const Layout& layout, double weight_scale)
    : layout_(layout),
      has_cells_(layout.design.has_cells()),
      weight_scale_(weight_scale),
      dense_(layout.width(), layout.width()) {
  for (const Layout::Strip& a : layout.strips) {
    strips_.emplace_back(layout.width(), cells(a) + 1);
    for (const Layout::Strip& b : layout.strips) {
      // Products with a coder's own indicators are in strips_ already.
      const bool shared = a.coder == b.coder;
      if (&b > &a || (shared && b.dense == 0)) continue;
      const Index b_stride = shared ? 0 : cells(a) + 1;
      crossings_.push_back(
          {a, b, b_stride,
           std::vector<Extended>(cells(a) + 1 + b_stride * cells(b))});
    }
  }
}

Index Accumulator::size(const Layout& layout) {
  Index size = layout.width() * layout.width();
  Index before = padded(layout.width());
  for (const Layout::Strip& strip : layout.strips) {
    size += before * cells(strip);
    before += cells(strip);
  }
  return size;
}

void Accumulator::add(Block& block, Scratch& scratch, const Kernels& kernels) {
  const Index width = layout_.width();
  In weighted = block.dense();
  if (!scratch.weights.absent()) {
    const double* raw = block.read(scratch.weights, 0, 0.0);
    log_weight_ = log_weight_ + extend(log_product(raw, block.count()));
    const In weights = block.weights(1.0 / weight_scale_);
    for (Index j = 0; j < width; ++j) {
      block.loops().multiply(weights, block.dense(j), block.rows(),
                             scratch.weighted.out(0, j));
    }
    weighted = scratch.weighted.in();
  }
  count_ += static_cast<double>(block.count());
  // Weights and cells can set a column's rows on far scales, and then its norm
  // says nothing of the smaller ones.
  const bool is_graded = block.is_weighted() || has_cells_;
  if (is_graded && &block.loops() == &kernels.extended) {
    block.loops().cross(block.dense(), width, weighted, width, block.rows(),
                        true, dense_.out());
  } else {
    block.loops().gram(block.dense(), width, weighted, width, block.rows(),
                       true, dense_.out(), block.ahead());
  }
  if (!strips_.empty()) add_strips(block, weighted, scratch, kernels);
}

void Accumulator::add_strips(const Block& block, In weighted, Scratch& scratch,
                             const Kernels& kernels) {
  const Index count = block.count();
  const Index width = layout_.width();
  // A step at a time, so that its transpose stays in the first cache.
  for (Index row = 0; row < count; row += kRowStep) {
    kernels.transpose(weighted.from(row, 0), width, kRowStep,
                      scratch.by_row.out());
    for (std::size_t s = 0; s < strips_.size(); ++s) {
      const Layout::Strip& strip = layout_.strips[s];
      kernels.scatter(
          block.codes(strip.coder) + row,
          strip.dense == 0 ? In{} : block.dense(strip.dense).from(row, 0),
          scratch.by_row.in(), width, std::min(kRowStep, count - row),
          strips_[s].out());
    }
  }
  for (auto& [a, b, b_stride, sums] : crossings_) {
    const int* a_codes = block.codes(a.coder);
    const int* b_codes = block.codes(b.coder);
    // A table of counts is exact in doubles.
    if (a.dense == 0 && b.dense == 0 && !block.is_weighted()) {
      for (Index i = 0; i < count; ++i) {
        sums[a_codes[i] + b_stride * b_codes[i]].hi += 1.0;
      }
      continue;
    }
    kernels.extended.multiply(weighted.from(0, a.dense), block.dense(b.dense),
                              block.rows(), scratch.product.out());
    const In values = scratch.product.in();
    for (Index i = 0; i < count; ++i) {
      Extended& sum = sums[a_codes[i] + b_stride * b_codes[i]];
      sum = sum + Extended{values.hi[i], values.lo[i]};
    }
  }
}

void Accumulator::merge(const Accumulator& other, const Context& context) {
  const auto add_all = [&](const ExtendedMatrix& from, ExtendedMatrix& to) {
    for (Index j = 0; j < to.cols(); ++j) {
      add_columns(from, {{j, extend(1.0)}}, extend(1.0), to.rows(), to, j,
                  context);
    }
  };
  count_ += other.count_;
  log_weight_ = log_weight_ + other.log_weight_;
  add_all(other.dense_, dense_);
  for (std::size_t s = 0; s < strips_.size(); ++s) {
    add_all(other.strips_[s], strips_[s]);
  }
  for (std::size_t c = 0; c < crossings_.size(); ++c) {
    std::vector<Extended>& sums = crossings_[c].sums;
    std::transform(sums.begin(), sums.end(), other.crossings_[c].sums.begin(),
                   sums.begin(), [](Extended x, Extended y) { return x + y; });
  }
}

Moments Accumulator::finish(Precision precision) && {
  mirror_lower(dense_.hi());
  if (precision == Precision::kExtended) {
    mirror_lower(dense_.lo());
  } else {
    dense_.lo().setZero();
  }
  return {strips_.empty() ? std::move(dense_) : assemble(), precision, count_,
          log_weight_, weight_scale_};
}

ExtendedMatrix Accumulator::assemble() const {
  ExtendedMatrix sums(layout_.design.size(), layout_.design.size());
  const auto place = [&sums](Index i, Index j, Extended value) {
    sums.set(i, j, value);
    sums.set(j, i, value);
  };
  for (Index j = 0; j < layout_.width(); ++j) {
    for (Index i = 0; i <= j; ++i) {
      place(layout_.dense[i].atom, layout_.dense[j].atom, dense_(i, j));
    }
  }
  for (std::size_t s = 0; s < strips_.size(); ++s) {
    const Layout::Strip& strip = layout_.strips[s];
    const auto ones = std::find_if(
        layout_.strips.begin(), layout_.strips.end(),
        [&](const Layout::Strip& other) { return other.coder == strip.coder; });
    for (Index code = 0; code < cells(strip); ++code) {
      for (Index j = 0; j < layout_.width(); ++j) {
        place(layout_.dense[j].atom, strip.atoms[code], strips_[s](j, code));
      }
      place(ones->atoms[code], strip.atoms[code], strips_[s](0, code));
    }
  }
  for (const auto& [a, b, b_stride, table] : crossings_) {
    for (Index i = 0; i < cells(a); ++i) {
      const Index end = b_stride == 0 ? i + 1 : cells(b);
      for (Index j = b_stride == 0 ? i : 0; j < end; ++j) {
        place(a.atoms[i], b.atoms[j], table[i + b_stride * j]);
      }
    }
  }
  return sums;
}

}  // namespace likelm
