// A first read of the caller's columns: checksums, and what is not finite.
#pragma once

#include "core/base/context.h"
#include "core/design/data.h"

namespace likelm {

// A vector, or a matrix of `height` rows. The least int marks a missing one.
struct Values {
  Source source;
  Index size;
};

struct Findings {
  std::vector<Survey> surveys;  // one for each of the values
  // Whether each row has a NaN or missing integer; empty when none has.
  std::vector<char> missing;
  std::vector<char> infinite;  // whether each of the values holds an infinity
};

Findings survey(const std::vector<Values>& values, Index height,
                const Context& context);

}  // namespace likelm
