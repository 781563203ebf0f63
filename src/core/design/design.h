// What a model's columns are, apart from any rows.
//
// Each variable has a few well-scaled *pieces*: its shifted columns, a basis of
// its polynomials, or the indicators of its levels after the first. An *atom*
// is a product of pieces of different variables, and atom 0 is the constant 1.
// Rows are only ever read as atoms. The user's columns are fixed combinations
// of atoms, so contrasts, shifts and polynomial bases cost nothing per row and
// can change after the rows are gone.
#pragma once

#include <map>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/base/matrix.h"
#include "core/design/centring.h"

namespace likelm {

// Thrown when a column or its square does not fit in a double.
struct OutOfRange : std::range_error {
  OutOfRange() : std::range_error("a column is out of the range of doubles") {}
};

struct Variable {
  enum class Kind { kNumeric, kPolynomial, kFactor };

  Kind kind;
  Index pieces;  // columns, degree, or levels less one
  // The factors in whose *cells* it is centred apart, in increasing order. A
  // cell is one level of each, and the first factor's level varies fastest.
  std::vector<Index> within;
  std::vector<std::vector<Centring>> centrings;  // by column, then by cell
  // The recurrence of an orthogonal polynomial; empty for raw powers.
  std::vector<double> alpha;
  std::vector<double> norm2;
  // Levels by columns; empty for treatment contrasts.
  Eigen::MatrixXd contrast;
  // If it is the product of some single columns, their variables in order. It
  // stands in for them in a term, which would otherwise need 2^k atoms.
  std::vector<Index> parts;

  // How many columns of numbers it reads.
  Index numeric_columns() const {
    if (kind == Kind::kFactor) return 0;
    return kind == Kind::kNumeric ? pieces : 1;
  }
  // How many pieces each of them has: piece j is P_(j % degree + 1) of column
  // j / degree.
  Index degree() const { return kind == Kind::kPolynomial ? pieces : 1; }
  // Makes the pieces the columns themselves, or their powers.
  void uncentre() {
    const Centring none = {{Step{}}, {}};
    within.clear();
    centrings.assign(numeric_columns(), {none});
  }
  // Whether it is centred on values that it takes, rather than on a mean.
  bool has_nodes() const {
    return !centrings.empty() &&
           std::any_of(centrings[0].begin(), centrings[0].end(),
                       [](const Centring& in) { return !in.nodes.empty(); });
  }
  bool has_newton_basis() const {
    return kind == Kind::kPolynomial && centrings[0][0].steps.size() > 1;
  }
};

// A variable and one of its pieces.
using Piece = std::pair<Index, Index>;
// Pieces in the order of their variables.
using Atom = std::vector<Piece>;

// A variable within a term.
struct Use {
  Index variable;
  bool all_levels;  // a factor gives one column a level, not its contrasts
};
using Term = std::vector<Use>;  // the intercept is the empty term

class Design {
 public:
  Design(std::vector<Variable> variables, std::vector<Term> terms,
         Index response, std::vector<Index> offsets);

  std::vector<Variable> variables;
  std::vector<Term> terms;
  Index response;
  std::vector<Index> offsets;
  // If it is of a saved fit, that fit's format, and otherwise 0. Such a fit
  // must open with the rank that it had, even if it would now be refused.
  int saved_format = 0;

  // Every product that a term needs, each after all of its divisors. Saved
  // moments rely on this order.
  const std::vector<Atom>& atoms() const { return atoms_; }
  Index size() const { return static_cast<Index>(atoms_.size()); }
  Index index_of(const Atom& atom) const { return indices_.at(atom); }
  bool has(const Atom& atom) const { return indices_.count(atom) > 0; }

  // Other terms, which must need no other atoms.
  void set_terms(std::vector<Term> others);

  // The variables in a term's atoms: its own, and the factors that those are
  // centred within.
  std::set<Index> closure(const Term& term) const;
  // Every product of at most one piece of each.
  std::vector<Atom> products(const std::set<Index>& members) const;
  // To be called whenever a variable's `within` has changed.
  void list_atoms();

  Index levels(Index factor) const { return variables[factor].pieces + 1; }
  Index cells(Index v) const;
  bool has_cells() const;
  // The cell of variable v in which each factor f has the level level_of(f).
  template <class LevelOf>
  Index cell(Index v, LevelOf level_of) const {
    const std::vector<Index>& within = variables[v].within;
    Index cell = 0;
    for (auto f = within.rbegin(); f != within.rend(); ++f) {
      cell = cell * levels(*f) + level_of(*f);
    }
    return cell;
  }

 private:
  std::vector<Atom> atoms_;
  std::map<Atom, Index> indices_;
};

}  // namespace likelm
