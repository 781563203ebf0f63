// A borrowed, read-only view of the caller's columns.
#pragma once

#include <vector>

#include "core/kernels/kernels.h"

namespace likelm {

// One variable's values: column after column, as doubles or as integers. With
// neither, the variable is absent, as the response is from new rows, and all of
// its atoms are zero.
struct Source {
  const double* reals = nullptr;
  const int* integers = nullptr;
  // For a factor, the level that each integer code stands for, from level 0.
  std::vector<int> levels;
  // For a product, its factors' values in place of its own.
  std::vector<Source> parts;

  bool absent() const {
    return reals == nullptr && integers == nullptr && parts.empty();
  }
  double operator[](Index i) const {
    return reals != nullptr ? reals[i] : integers[i];
  }
  // The same for a source that may be a product, which it rounds.
  double rounded(Index i) const {
    double value = parts.empty() ? (*this)[i] : 1.0;
    for (const Source& part : parts) value *= part[i];
    return value;
  }
};

// The rows in use are numbered by *position*, from 0 to count - 1. All of their
// values are finite and their weights positive.
struct Data {
  std::vector<Source> sources;  // one a variable
  Source weights;               // absent for equal weights
  Index height = 0;             // of each column
  Index count = 0;
  const int* rows = nullptr;  // from 1, for each position; null for all rows
  // Otherwise a value may not be finite, and taking moments throws on it.
  bool is_surveyed = true;

  Index row(Index position) const {
    return rows == nullptr ? position : rows[position] - 1;
  }
};

}  // namespace likelm
