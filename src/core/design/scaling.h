// Shifts and scales that keep atoms near zero and their squares in range.
#pragma once

#include "core/design/data.h"
#include "core/design/design.h"

namespace likelm {

// Sets every variable's shifts and scales from about `sample` evenly spread
// rows. They are storage only: any choice gives the same model.
void choose_scaling(Design& design, const Data& data, Index sample);

// Sets column j's from its centre and spread.
void set_scaling(Variable& variable, Index j, double centre, double spread);

// The power of four next below the largest of a few weights.
double weight_scale(const Data& data);

}  // namespace likelm
