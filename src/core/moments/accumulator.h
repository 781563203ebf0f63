// Running sums of the products of atoms, shaped as the layout holds them.
#pragma once

#include "core/moments/moments.h"

namespace likelm {

class Accumulator {
 public:
  // Working space that a thread's accumulators share.
  struct Scratch {
    Scratch(const Layout& layout, const Data& data);

    const Source& weights;
    ExtendedMatrix weighted;  // the weights times the dense atoms
    ExtendedMatrix by_row;    // a few rows of it, transposed
    ExtendedMatrix product;
  };

  Accumulator(const Layout& layout, double weight_scale);

  // About how many sums one keeps.
  static Index size(const Layout& layout);

  void add(Block& block, Scratch& scratch, const Kernels& kernels);
  bool finite() const { return dense_.hi().diagonal().allFinite(); }
  void merge(const Accumulator& other, const Context& context);
  Moments finish(Precision precision) &&;

 private:
  // Two strips. With one coder only equal codes meet, and the code indexes the
  // sums; otherwise they are a table of the two codes.
  struct Crossing {
    const Layout::Strip& a;
    const Layout::Strip& b;
    Index b_stride;
    std::vector<Extended> sums;
  };

  void add_strips(const Block& block, In weighted, Scratch& scratch,
                  const Kernels& kernels);
  ExtendedMatrix assemble() const;

  const Layout& layout_;
  bool has_cells_;
  double weight_scale_;
  double count_ = 0.0;
  Extended log_weight_ = {};
  ExtendedMatrix dense_;                // dense by dense: the lower triangle
  std::vector<ExtendedMatrix> strips_;  // for each strip, dense by code
  std::vector<Crossing> crossings_;
};

}  // namespace likelm
