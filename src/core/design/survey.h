// A first read of the caller's columns: checksums, and what is not finite.
#pragma once

#include <atomic>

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

Findings survey(const std::vector<Values>& values, Index height,
                const Context& context);

// The same checksums, from runs of rows that come in any order, on any thread.
class Checksums {
 public:
  Checksums(std::vector<Values> values, Index height, const Kernels& kernels);

  void add(Index first, Index count);
  std::vector<std::uint64_t> totals() const {
    return {sums_.begin(), sums_.end()};
  }

 private:
  std::vector<Values> values_;
  Index height_;
  const Kernels& kernels_;
  std::vector<std::atomic<std::uint64_t>> sums_;
};

}  // namespace likelm
