// What a model's columns are, apart from any rows.
//
// Each variable has a few well-scaled *pieces*: its shifted columns, the powers
// of its centred value, or the indicators of its levels after the first. An
// *atom* is a product of pieces of different variables, and atom 0 is the
// constant 1. Rows are only ever read as atoms. The user's columns are fixed
// combinations of atoms, so contrasts, shifts and polynomial bases cost nothing
// per row and can change after the rows are gone.
#pragma once

#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/base/matrix.h"

namespace likelm {

// Thrown when a column or its square does not fit in a double.
struct OutOfRange : std::range_error {
  OutOfRange() : std::range_error("a column is out of the range of doubles") {}
};

struct Variable {
  enum class Kind { kNumeric, kPolynomial, kFactor };

  Kind kind;
  Index pieces;  // columns, degree, or levels less one
  // For each column of data, z = (x - shift) / scale. Scales are powers of two.
  std::vector<double> shift;
  std::vector<double> scale;
  // The recurrence of an orthogonal polynomial; empty for raw powers.
  std::vector<double> alpha;
  std::vector<double> norm2;
  // Levels by columns; empty for treatment contrasts.
  Eigen::MatrixXd contrast;

  // How many columns of numbers it reads.
  Index numeric_columns() const {
    if (kind == Kind::kFactor) return 0;
    return kind == Kind::kNumeric ? pieces : 1;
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

  // Every product that a term needs, each after all of its divisors. Saved
  // moments rely on this order.
  const std::vector<Atom>& atoms() const { return atoms_; }
  Index size() const { return static_cast<Index>(atoms_.size()); }
  Index index_of(const Atom& atom) const { return indices_.at(atom); }

 private:
  void add_products(const Term& term);

  std::vector<Atom> atoms_;
  std::map<Atom, Index> indices_;
};

}  // namespace likelm
