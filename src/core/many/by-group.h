// A separate fit for each group of rows. Small groups go in batches, and the
// others, with whatever a batch doubts, are fitted one by one.
#pragma once

#include "core/many/batch.h"

namespace likelm {

// Fills the table, which has a fit for each group.
void fit_groups(const Design& design, const Data& data, const Groups& groups,
                FitTable& table, const Context& context);

// Writes what each group's fit says of its rows among `rows`, by the row's
// number in its data. The fits are made again, which costs less than keeping
// them would. The rows of a group that has no fit are left as they are.
void evaluate_groups(const Design& design, const Data& data,
                     const Groups& groups, const Data& rows,
                     const Groups& row_groups, const RowResults& out,
                     const Context& context);

}  // namespace likelm
