// Shifts and scales that keep atoms near zero and their squares in range.
#pragma once

#include "core/design/data.h"
#include "core/design/design.h"

namespace likelm {

// Enough rows to centre a column within a few percent of its SD.
constexpr Index kScalingSample = 256;

// `size` of the rows in use, spread evenly.
std::vector<Index> sample_rows(const Data& data, Index size);

// Centres every variable on the mean of about `sample` evenly spaced rows.
void choose_scaling(Design& design, const Data& data, Index sample);

// For values that lie about `deviation` from their `centre`.
Centring centring_at(double centre, double deviation);

// The power of four next below the largest of a few weights.
double weight_scale(const Data& data);

}  // namespace likelm
