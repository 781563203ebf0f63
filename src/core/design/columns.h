// Rows of sparse combinations of atoms, such as the model matrix's columns.
#pragma once

#include "core/design/pass.h"

namespace likelm {

// Writes Z columns, rounded once. Its cost is that of the columns' entries.
void write_columns(const Layout& layout, const Data& data,
                   const SparseMatrix& columns, double* out,
                   const Context& context);

}  // namespace likelm
