// One pass over the rows, a block at a time, on all threads.
#pragma once

#include "core/design/block.h"

namespace likelm {

// An assignment of each position to one of `count` folds, from 0.
struct Folds {
  const int* of = nullptr;  // null puts every row in fold 0
  Index count = 1;
};

// Cuts the rows into *stripes* of consecutive positions. The cuts depend on the
// data alone, so results that are kept by stripe and added in order have the
// same bits for any number of threads.
class Pass {
 public:
  // Visits a block whose rows are all in one fold.
  using Visitor = std::function<void(Block&, Index fold)>;
  // Sees a run of positions just before their rows are read.
  using Preview = std::function<void(Index stripe, Index first, Index count)>;

  // A row costs about `row_cost` operations, and a stripe keeps `state`
  // numbers.
  Pass(const Layout& layout, const Data& data, Precision precision,
       double row_cost, Index state = 0);

  Index stripes() const { return stripes_; }

  // Calls start(stripe) once for each stripe, on the thread that then feeds the
  // stripe's blocks to the visitor that it returned.
  void run(const Context& context, const std::function<Visitor(Index)>& start,
           const Folds& folds = {}, const Preview& preview = {}) const;

 private:
  const Layout& layout_;
  const Data& data_;
  Precision precision_;
  Index stripes_;
};

}  // namespace likelm
