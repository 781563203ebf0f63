// Applies a map to blocks of rows.
#pragma once

#include "core/design/block.h"
#include "core/solve/maps.h"

namespace likelm {

// Holds its own output, so each thread needs its own.
class Projector {
 public:
  // Outputs are best made this many at a time, to stay in the first cache.
  static constexpr Index kColumns = 4;

  Projector(const Layout& layout, const Map& map, Index most_outputs,
            const Kernels& kernels);

  // The block's rows by `count` of the map's outputs, from output `first`. They
  // last until the next call. The block's precision is at least the map's.
  ExtendedMatrix& apply(const Block& block, Index first, Index count);

  // For each row, the sum of the squares of all the outputs.
  const ExtendedMatrix& squared_norms(const Block& block);

  // About how many operations a row costs.
  static double row_cost(const Layout& layout, const Map& map);

 private:
  const Map& map_;
  const Arithmetic& loops_;
  ExtendedMatrix dense_;  // if there are strips, the map's other rows
  ExtendedMatrix outputs_;
  ExtendedMatrix gathered_;
  ExtendedMatrix squares_;
};

}  // namespace likelm
