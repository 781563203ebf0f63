// The weighted cross-products of a design's atoms. Every likelihood is a
// function of them, and they add: threads, folds and chunks are all one merge.
#pragma once

#include "core/design/pass.h"

namespace likelm {

struct Moments {
  ExtendedMatrix sums;  // Z' A Z / weight_scale, for atoms Z and weights A
  Precision precision = Precision::kExtended;
  double count = 0.0;
  Extended log_weight = {};   // the sum of the weights' logs
  double weight_scale = 1.0;  // a power of four

  // If groups' means were taken out of the atoms, the squares that went with
  // them. Rounding is judged by the atoms as they were.
  Eigen::VectorXd removed = {};

  // Adds other rows, with the same atoms.
  Moments& operator+=(const Moments& other);

  // The weighted norm of each atom.
  Eigen::VectorXd norms() const;
  bool finite() const { return sums.hi().diagonal().allFinite(); }
};

// Moves the atoms of a block. Each thread calls a copy of its own.
using Centre = std::function<void(Block&)>;

// The moments of each fold, in one pass. Coded atoms need extended precision.
std::vector<Moments> accumulate(const Layout& layout, const Data& data,
                                Precision precision, const Folds& folds,
                                const Context& context,
                                const Centre& centre = {});

// Centres a design that has no cells on these rows' means, and takes their
// moments.
Moments summarize(Design& design, const Data& data, Precision precision,
                  const Context& context);

// The same in extended precision, with products and polynomials centred by
// cell.
Moments summarize_by_cell(Design& design, const Data& data, Index most_atoms,
                          const Context& context);

}  // namespace likelm
