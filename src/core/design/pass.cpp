#include "core/design/pass.h"

#include <algorithm>

namespace likelm {
namespace {

constexpr Index kMostStripes = 64;
// Beyond two, the stripes together keep at most this many numbers.
constexpr Index kMostState = Index{1} << 18U;
// Reading an atom costs about as much as this many multiply-adds.
constexpr double kReadCost = 16.0;
// Rows are sorted into folds a window at a time, so that the data is fetched
// from memory once however many folds there are.
constexpr Index kFoldWindow = 8 * Block::kRows;

void visit_by_fold(Block& block, Index first, Index count, const Folds& folds,
                   const Pass::Visitor& visit) {
  std::vector<Index> ends(folds.count + 1);
  for (Index i = first; i < first + count; ++i) ++ends.at(folds.of[i] + 1);
  for (Index fold = 0; fold < folds.count; ++fold) ends[fold + 1] += ends[fold];
  std::vector<Index> positions(count);
  for (Index i = first; i < first + count; ++i) {
    positions[ends[folds.of[i]]++] = i;
  }
  for (Index fold = 0, at = 0; fold < folds.count; ++fold) {
    for (; at < ends[fold]; at += block.count()) {
      block.load(&positions[at], std::min(Block::kRows, ends[fold] - at));
      visit(block, fold);
    }
  }
}

}  // namespace

Pass::Pass(const Layout& layout, const Data& data, Precision precision,
           double row_cost, Index state)
    : layout_(layout), data_(data), precision_(precision) {
  const auto columns =
      static_cast<double>(layout.dense.size() + 4 * layout.strips.size());
  const double cost = (row_cost + kReadCost * columns) *
                      (precision == Precision::kExtended ? 8.0 : 1.0);
  const Index affordable = std::max<Index>(
      2, kMostState / (state + Block::kRows * layout.width() / 4));
  stripes_ = task_count(
      cost * static_cast<double>(data.count),
      std::min({kMostStripes, affordable, data.count / Block::kRows}));
}

void Pass::run(const Context& context,
               const std::function<Visitor(Index)>& start, const Folds& folds,
               const Preview& preview) const {
  const Index blocks = (data_.count + Block::kRows - 1) / Block::kRows;
  const Index step = folds.of == nullptr ? Block::kRows : kFoldWindow;
  context.run(stripes_, [&](Index stripe, const Tick& tick) {
    const Index begin = blocks * stripe / stripes_ * Block::kRows;
    const Index end =
        std::min(data_.count, blocks * (stripe + 1) / stripes_ * Block::kRows);
    Block block(layout_, data_, context.kernels, precision_);
    const Visitor visit = start(stripe);
    for (Index first = begin; first < end; first += step) {
      tick(static_cast<double>(first - begin) /
           static_cast<double>(end - begin));
      const Index count = std::min(step, end - first);
      if (preview) preview(stripe, first, count);
      if (folds.of == nullptr) {
        block.load(first, count);
        visit(block, 0);
      } else {
        visit_by_fold(block, first, count, folds, visit);
      }
    }
  });
}

}  // namespace likelm
