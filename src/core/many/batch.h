// Small fits side by side. Each number of a fit is here a column, with a *lane*
// for each group, so the kernels' loops over rows become loops over groups.
//
// A lane's atoms are taken less those of its first row. Its extended moments
// are eliminated in column order, with the target last. That leaves columns
// X W that are orthogonal, where W is unit triangular: W's last column is
// (-coef, 1), and cov(coef) = sigma^2 W D^-1 W' for their squared norms D.
//
// It answers only where the general fit would clearly agree, and marks the
// other lanes as doubtful.
#pragma once

#include <array>

#include "core/design/groups.h"
#include "core/many/table.h"
#include "core/rows/projector.h"

namespace likelm {

// What the batches of a model share.
struct BatchPlan {
  explicit BatchPlan(Design model);  // which has not been centred
  BatchPlan(const BatchPlan&) = delete;
  BatchPlan& operator=(const BatchPlan&) = delete;

  Design design;
  Layout layout;
  bool intercept;
  bool linear;  // whether no variable is in a product or a polynomial
  Index p;      // how many columns the user has
  // The user's, then the constant if that is not the first, then the target.
  SparseMatrix columns;
  Map map;  // to those
  // Their inner products in a triangle, from the atoms', with no constant left
  // in the columns after an intercept.
  SparseMatrix products;
};

// Where to write what a fit says of rows, by position. The last two may both be
// null.
struct RowResults {
  double* values;  // the residual or, with no response, the mean
  double* unit_variances;
  double* defects;  // see Directions
};

class Batch {
 public:
  static constexpr Index kLanes = 128;
  using Lanes = std::array<double, kLanes>;

  // Fits `count` groups, which have rows and come largest first. `data` has all
  // of the `sorted` rows.
  Batch(const BatchPlan& plan, const Data& data, const SortedRows& sorted,
        const int* groups, Index count, const Context& context);

  bool doubtful(Index lane) const { return doubtful_[lane]; }

  // Sets all of the fit's entries, with no log_weight.
  void record(Index lane, Index fit, FitTable& table) const;

  // For a block whose row i belongs to lanes[i].
  void evaluate(Block& block, const Index* lanes, const RowResults& out) const;

 private:
  ExtendedMatrix accumulate(Block& block, const SortedRows& sorted,
                            const int* groups);
  void set_origin(const Block& block);
  void add_rows(Block& block, Out scratch, std::vector<Lanes>& reach,
                ExtendedMatrix& sums) const;
  void measure(const ExtendedMatrix& sums);
  void judge(Index k);
  void eliminate(Index k);

  const BatchPlan& plan_;
  const Context& context_;
  const Arithmetic& loops_;
  Index count_;
  Index size_;               // how many columns the plan has
  ExtendedMatrix origin_;    // minus each atom in the first row
  ExtendedMatrix products_;  // a triangle, whose diagonal becomes D
  ExtendedMatrix weights_;   // W, as a triangle
  std::vector<ExtendedMatrix> inverses_;  // -1 / D, and 0 for an aliased column
  ExtendedMatrix total_;  // the target's squares: about 0, about its mean
  struct Sizes {
    // Bounds on a column's norm, before and after the shift.
    Lanes whole;
    Lanes shifted;
    Lanes tolerance;  // see Cholesky; 0 for a kept column
  };
  std::vector<Sizes> sizes_;
  Lanes rows_ = {};
  Lanes rank_ = {};
  Lanes total_weight_ = {};
  std::array<bool, kLanes> doubtful_ = {};
};

}  // namespace likelm
