// An order of the columns in which only rounding is lost to aliasing.
//
// Among many nearly collinear columns, such as radial bases, the first few in
// their own order explain a later one only by huge coefficients. Its tolerance
// is then huge too (see kAliasing), and what it adds is dropped though it is
// not small. Under a prior, that part counts.
#pragma once

#include "core/solve/factor.h"

namespace likelm {

// The `first` columns stay. Each later place goes to the working column that
// the earlier ones explain least, which keeps those coefficients small.
std::vector<Index> pivoted_order(const Factor& factor, const Moments& moments,
                                 Index first, const Context& context);

}  // namespace likelm
