// Centring by cell, for variables in products and polynomials.
//
// One shift for all the rows makes the columns of a group that lives on another
// scale nearly collinear, as it does the powers of a variable with an outlier.
// So each cell of the factors that multiply a variable gets its own Newton
// basis. Where something else multiplies it too, and may pick out any of the
// rows, it gets the powers of x less its value nearest zero. That is at most
// 2 |x| in every row, so no rows lose more digits than in the user's columns.
#pragma once

#include "core/design/data.h"
#include "core/design/design.h"

namespace likelm {

// Cells add atoms where the model does not cross all of a variable's factors,
// as in g*x + h*x. They may bring a design up to this many.
constexpr Index kMostAtoms = 512;

// For each factor of one design, the place of each of its levels in another.
using LevelPlaces = std::vector<std::vector<Index>>;

// For each variable, the others that share a term with it.
std::vector<std::set<Index>> partners(const Design& design);

// Whether any variable is in a product or has a degree above 1.
bool has_products(const Design& design);

// Centres each variable within those of its `candidates` that are factors, as
// far as that adds no atoms or keeps them to `most_atoms`.
void choose_cells(Design& design,
                  const std::vector<std::set<Index>>& candidates,
                  Index most_atoms);

// Centres a column of variable v on the nodes of the values that `feed` gives
// to its argument, each with its cell.
using AddValue = std::function<void(Index cell, double x)>;
void centre_on_nodes(Design& design, Index v, Index column,
                     const std::set<Index>& partners,
                     const std::function<void(const AddValue&)>& feed);

// Centres every variable that is in a product or a polynomial on its rows.
void centre_by_cell(Design& design, const Data& data, const Context& context);

// For each cell of variable v in `from`, the one in `to` that holds it.
std::vector<Index> cell_places(const Design& from, const Design& to, Index v,
                               const LevelPlaces& levels);

}  // namespace likelm
