// The user's columns as combinations of atoms.
#pragma once

#include "core/design/design.h"

namespace likelm {

// The model matrix, in the order of R's model.matrix().
SparseMatrix model_columns(const Design& design);

SparseColumn response_column(const Design& design);

// The response less the offsets.
SparseColumn target_column(const Design& design);

// The atoms of `to` as combinations of those of `from`, which has the same
// terms but its own shifts, scales and levels. For a factor v, levels[v] gives
// the place in `to` of each level of `from`.
SparseMatrix translation(const Design& from, const Design& to,
                         const std::vector<std::vector<Index>>& levels);

}  // namespace likelm
