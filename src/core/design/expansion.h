// Products of variables' columns, multiplied out into atoms.
#pragma once

#include "core/design/design.h"

namespace likelm {

// A column of one variable, in which row 0 is the constant and row k its piece
// k - 1. There is one for each of its cells, or one for them all.
using ByCell = std::vector<SparseColumn>;

// A column of each of some variables.
using Product = std::map<Index, const ByCell*>;

enum class Underflow { kIgnore, kRefuse };

SparseColumn multiply_out(const Design& design, const Product& product,
                          Underflow underflow);

// Adds an entry unless it is zero. Throws OutOfRange if it is not finite.
void append(SparseColumn& column, Index row, Extended value);

// A factor's column that has the given value at each level.
SparseColumn by_level(const Eigen::Ref<const Eigen::VectorXd>& values);
SparseColumn indicator(Index level, Index levels);

}  // namespace likelm
