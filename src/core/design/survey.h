// A first read of the caller's columns: checksums, and what is not finite.
#pragma once

#include "core/base/context.h"
#include "core/design/data.h"

namespace likelm {

// A vector or a matrix, of `size` values. The least int marks a missing one.
struct Values {
  Source source;
  Index size;
};

struct Findings {
  std::vector<std::uint64_t> checksums;  // one for each of the values
  // Whether each row has a NaN or missing integer; empty if all are finite.
  std::vector<char> missing;
  std::vector<char> infinite;  // whether each of the values holds an infinity
};

// The checksums are most of the work, and are zero unless they are `summed`.
Findings survey(const std::vector<Values>& values, Index height, bool summed,
                const Context& context);

// Adds a run of rows to the same checksums, one for each of some values that
// are doubles. Runs may come in any order.
void add_checksums(const std::vector<Values>& values, Index height, Index first,
                   Index count, const Kernels& kernels, std::uint64_t* sums);

}  // namespace likelm
