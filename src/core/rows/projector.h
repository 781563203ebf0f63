// Applies a map to blocks of rows.
#pragma once

#include "core/design/block.h"
#include "core/factor/maps.h"

namespace likelm {

// Holds its own output, so each thread needs its own.
class Projector {
 public:
  Projector(const Layout& layout, const Map& map, Index most_outputs);

  // The block's rows by `count` of the map's outputs, from output `first`. They
  // last until the next call.
  const WideMatrix& apply(const Block& block, Index first, Index count);

  // For each row, the sum of the squares of all the outputs.
  const WideMatrix& squared_norms(const Block& block);

  // About how many operations a row costs.
  static double row_cost(const Layout& layout, const Map& map);

 private:
  const Map& map_;
  WideMatrix dense_;  // the dense atoms' rows of the map, if others lie between
  WideMatrix outputs_;
  WideMatrix gathered_;
  WideMatrix squares_;
};

}  // namespace likelm
