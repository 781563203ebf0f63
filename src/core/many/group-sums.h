// Each group's weighted sums of some columns, by which to centre rows on their
// own group's means.
#pragma once

#include "core/design/groups.h"
#include "core/design/pass.h"
#include "core/solve/maps.h"

namespace likelm {

// Borrowed. Column g has -1 over the group's weight, which is NaN if it has
// none, and then its sums. Weights are over the data's weight_scale().
using SumsView = In;

class GroupSums {
 public:
  // Of the dense atoms after the constant.
  static GroupSums of_atoms(const Layout& layout, const Data& data,
                            const Groups& groups, const Context& context);
  // Of a map's outputs.
  static GroupSums of_outputs(const Layout& layout, const Data& data,
                              const Groups& groups, const Map& map,
                              const Context& context);

  SumsView view() const {
    return {values_.data(), values_.data() + stride_ / 2, stride_};
  }

 private:
  // Gives a block's columns.
  using Reader = std::function<In(const Block&)>;

  GroupSums(const Layout& layout, const Data& data, const Groups& groups,
            Index width, const std::function<Reader()>& start,
            const Context& context);

  Index stride_;
  Buffer values_;
};

// The entries of some sums for each row of a block, as columns.
class SumsByRow {
 public:
  SumsByRow(SumsView sums, Index width, const Groups& groups)
      : sums_(sums), groups_(groups), columns_(Block::kRows, width + 1) {}

  void load(const Block& block);

  // The product of these is minus the mean of column j.
  In sum(Index j) const { return columns_.in(0, j + 1); }
  In factor() const { return columns_.in(); }

 private:
  SumsView sums_;
  Groups groups_;
  ExtendedMatrix columns_;
};

}  // namespace likelm
