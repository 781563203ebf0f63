// Products of variables' columns, multiplied out into atoms.
#pragma once

#include "core/base/big.h"
#include "core/design/design.h"

namespace likelm {

// A column of one variable, in which row 0 is the constant and row k its piece
// k - 1. There is one for each of its cells, or one for them all.
template <class Number>
using ByCell = ColumnsOf<Number>;

// A column of each of some variables.
template <class Number>
using Product = std::map<Index, const ByCell<Number>*>;

enum class Underflow { kIgnore, kRefuse };

// A Number is Extended or Big.
template <class Number>
ColumnOf<Number> multiply_out(const Design& design,
                              const Product<Number>& product,
                              Underflow underflow);

// Adds an entry unless it is zero. Throws OutOfRange if it is not finite.
template <class Number>
void append(ColumnOf<Number>& column, Index row, const Number& value) {
  if (!std::isfinite(value.hi)) throw OutOfRange();
  if (value.hi != 0.0) column.push_back({row, value});
}

// A factor's column that has the given value at each level.
SparseColumn by_level(const Eigen::Ref<const Eigen::VectorXd>& values);
SparseColumn indicator(Index level, Index levels);

}  // namespace likelm
