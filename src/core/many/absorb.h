// A model with one more factor, of any number of levels, that is not in its
// design. Least squares on the other columns is then least squares on what they
// have *within* its groups: each less its group's weighted mean. So the
// constant, which the design must have, is aliased.
#pragma once

#include "core/many/group-sums.h"
#include "core/solve/maps.h"

namespace likelm {

// Factors go by code only where their indicators can stay uncentred.
Layout within_layout(const Design& design);

struct WithinFit {
  Moments moments;
  LeastSquares solved;
  GroupSums atoms;
};

// Sets the design's scaling.
WithinFit fit_within(Design& design, const Data& data, const Groups& groups,
                     const Context& context);

// The factor of the columns from `first` on, less what the earlier ones
// explain. It serves only for their covariance.
Factor trailing(const Factor& factor, Index first);

// A map with the same outputs within groups, as GroupSums needs it.
Map without_constant(ExtendedMatrix map);

// Writes each row's outputs of an extended map, less their means by `sums`. If
// `squared`, it adds the sum of their squares to `out` instead.
void evaluate_within(const Layout& layout, const Data& rows,
                     const Groups& groups, const Map& map, SumsView sums,
                     bool squared, double* out, const Context& context);

// Writes each of the `rows`' outputs of a map, less their means in the same
// group of `data`; or, if `squared`, the sum of the squares of those.
void deviations(const Layout& layout, const Data& data, const Groups& groups,
                const Data& rows, const Groups& row_groups,
                const ExtendedMatrix& map, bool squared, double* out,
                const Context& context);

}  // namespace likelm
