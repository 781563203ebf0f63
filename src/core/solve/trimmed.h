// A factor without its aliased columns, so that nothing after it pays for them.
#pragma once

#include "core/solve/factor.h"

namespace likelm {

struct Trimmed {
  Factor factor;  // of the kept columns alone
  // Combinations of atoms that are zero in the rows, each in units of about its
  // tolerance: what the kept columns leave of an aliased working column.
  SparseMatrix relations;
};

Trimmed trim(const Factor& factor, const Context& context);

// Fewer relations, with the same sum of squares in every row. Of atoms that
// differ only in their levels at most one is not zero, so they can be added.
SparseMatrix merge_exclusive(const Design& design, SparseMatrix relations);

}  // namespace likelm
