// What a factor says of each row. A *map* is a matrix with a row for each atom:
// a row's atoms times it give that row's values.
#pragma once

#include "core/solve/solution.h"
#include "core/solve/trimmed.h"

namespace likelm {

struct Map {
  ExtendedMatrix values;  // atoms by outputs
  Precision precision;
};

// To the working target's residual: the user's over the target's scale.
Map residual_map(const Factor& factor, const Solution& solution);

// To the fitted mean, offsets included.
Map mean_map(const Design& design, const Factor& factor,
             const Solution& solution);

// B R^-1. At a kept column it maps a row to its coordinate along that effect,
// and at an aliased one to what earlier columns leave of the working column.
ExtendedMatrix coordinates(const Factor& factor, Precision precision,
                           const Context& context);

// The precision that rows need for their coordinates.
Precision row_precision(const Factor& factor);

struct Directions {
  // To the row's coordinates along the effects, R^-T B' z, for kept columns.
  // Their squared norm is the variance of the fitted mean over sigma^2.
  Map root;
  // To how far the row breaks each relation that aliased a column, in units of
  // about that column's tolerance.
  Map defect;
};

Directions directions(const Trimmed& trimmed, const Context& context);

}  // namespace likelm
