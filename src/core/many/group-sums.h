// Each group's weighted sums of some columns, by which to centre rows on their
// own group's means.
#pragma once

#include "core/design/groups.h"
#include "core/design/pass.h"

namespace likelm {

// Borrowed. Column g has -1 over the group's weight, which is NaN if it has
// none, and then its sums. Weights are over the data's weight_scale().
using SumsView = In;

// What lies all over memory is asked for this many rows early.
constexpr Index kRowsAhead = 32;

class GroupSums {
 public:
  // Of the dense atoms after the constant, in one pass.
  GroupSums(const Layout& layout, const Data& data, const Groups& groups,
            const Context& context);
  // Of the outputs of a map whose row for the constant is zero, from those of
  // the `atoms`. Only codes are read again.
  GroupSums(const GroupSums& atoms, const ExtendedMatrix& map,
            const Layout& layout, const Data& data, const Groups& groups,
            const Context& context);

  SumsView view() const {
    return {values_.data(), values_.data() + stride_ / 2, stride_};
  }

 private:
  void add_coded(const ExtendedMatrix& map, const Layout& layout,
                 const Data& data, const Groups& groups,
                 const Context& context);

  Index stride_;
  Buffer values_;
};

// The entries of some sums for up to a block of groups, as columns.
class SumsByRow {
 public:
  SumsByRow(SumsView sums, Index width)
      : sums_(sums), columns_(Block::kRows, width + 1) {}

  void load(const int* groups, Index count);
  // For the group of each of a block's rows.
  void load(const Block& block, const Groups& groups);

  // The product of these is minus the mean of column j.
  In sum(Index j) const { return columns_.in(0, j + 1); }
  In factor() const { return columns_.in(); }

 private:
  SumsView sums_;
  ExtendedMatrix columns_;
};

// The atom of a strip of indicators that is 1 in a row of the data, or 0 if
// none is.
class CodedAtom {
 public:
  CodedAtom(const Layout& layout, const Layout::Strip& strip, const Data& data);

  int operator()(Index row) const { return atoms_[codes_[row]]; }
  void ask_for(Index row) const { __builtin_prefetch(codes_ + row); }

 private:
  const int* codes_;
  std::vector<int> atoms_;
};

}  // namespace likelm
