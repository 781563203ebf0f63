// The user's columns, and another design's atoms, as combinations of atoms.
#pragma once

#include <optional>

#include "core/design/cells.h"

namespace likelm {

// Places in the order of R's model.matrix(). None stands for all the columns.
using Selection = std::optional<std::vector<Index>>;

// A Number is Extended or Big.
template <class Number = Extended>
ColumnsOf<Number> model_columns(const Design& design,
                                const Selection& which = {});

SparseColumn response_column(const Design& design);

// The response less the offsets.
SparseColumn target_column(const Design& design);

// The atoms of `to` as combinations of those of `from`, on the rows that `from`
// was centred on. The two have the same terms, and each cell of `from` lies in
// one of `to`.
SparseMatrix translation(const Design& from, const Design& to,
                         const LevelPlaces& levels);

}  // namespace likelm
