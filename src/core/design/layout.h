// How a design's atoms are held for a block of rows.
#pragma once

#include "core/design/design.h"

namespace likelm {

// Most atoms are *dense*: a column of numbers each. Atoms that hold a factor of
// many levels are nearly all zero, so they go by code instead: a *strip* stands
// for one atom per cell of some factors, times one dense atom.
struct Layout {
  // Which factors of many levels go by code: all, only those that are in no
  // product, or none.
  enum class Coded { kAll, kAlone, kNone };

  explicit Layout(const Design& design, Coded coded = Coded::kAll);

  // A dense atom is `left` times `right`, both earlier dense atoms. Where there
  // is no `left` it is 1, and where there is no `right` it is the last step of
  // `piece`, read from the data.
  struct Dense {
    Index atom;
    Piece piece;
    Index left = -1;
    Index right = -1;
  };

  // A row's code is its cell of these factors' later levels, or `cells` when it
  // has any factor's first level and so is in none.
  struct Coder {
    std::vector<Index> factors;
    Index cells;
  };

  // In a row with code c, atom atoms[c] equals dense atom `dense`.
  struct Strip {
    Index coder;
    Index dense;
    std::vector<Index> atoms;
  };

  Index width() const { return static_cast<Index>(dense.size()); }

  const Design& design;
  std::vector<Dense> dense;  // the first is the constant
  std::vector<Coder> coders;
  std::vector<Strip> strips;
};

}  // namespace likelm
