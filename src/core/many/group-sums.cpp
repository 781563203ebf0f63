#include "core/many/group-sums.h"

#include <array>
#include <numeric>

#include "core/design/scaling.h"
#include "core/rows/projector.h"

namespace likelm {
namespace {

using Codes = std::array<int, Block::kRows>;

// Each row's group. It also asks for their sums, which lie all over memory.
Codes find_codes(const Block& block, const Groups& groups, SumsView sums) {
  Codes codes;
  block.read_codes(groups.of, codes.data());
  for (Index i = 0, count = block.count(); i < count; ++i) {
    const In at = sums.from(0, codes[i]);
    __builtin_prefetch(at.hi);
    __builtin_prefetch(at.lo);
  }
  return codes;
}

Out writable(Buffer& values, Index stride) {
  return {values.data(), values.data() + stride / 2, stride};
}

}  // namespace

GroupSums::GroupSums(const Layout& layout, const Data& data,
                     const Groups& groups, Index width,
                     const std::function<Reader()>& start,
                     const Context& context)
    : stride_(2 * (width / kMostLanes + 1) * kMostLanes) {
  const double unit = 1.0 / weight_scale(data);
  const Pass pass(layout, data, Precision::kExtended,
                  static_cast<double>(stride_), stride_ * groups.count);
  std::vector<Buffer> stripes(pass.stripes());
  pass.run(context, [&](Index stripe) {
    stripes[stripe].resize(stride_ * groups.count);
    return [&, sums = writable(stripes[stripe], stride_), read = start(),
            by_row = Buffer(stride_ * Block::kRows)](Block& block,
                                                     Index /*fold*/) mutable {
      const Codes codes =
          find_codes(block, groups, {sums.hi, sums.lo, stride_});
      const In columns = read(block);
      const Out rows = writable(by_row, stride_);
      for (Index i = 0, count = block.count(); i < count; ++i) {
        const Out row = rows.from(0, i);
        row.hi[0] = 1.0;
        for (Index j = 0; j < width; ++j) {
          row.hi[j + 1] = *columns.from(i, j).hi;
          row.lo[j + 1] = *columns.from(i, j).lo;
        }
      }
      context.kernels.scatter(
          codes.data(), block.is_weighted() ? block.weights(unit) : In{},
          {rows.hi, rows.lo, stride_}, width + 1, block.count(), sums);
    };
  });

  values_ = std::move(stripes[0]);
  Codes in_order;
  std::iota(in_order.begin(), in_order.end(), 0);
  const Index steps = (groups.count + Block::kRows - 1) / Block::kRows;
  const Index tasks = task_count(100.0 * static_cast<double>(groups.count), 8);
  context.run(tasks, [&](Index task, const Tick& /*tick*/) {
    for (Index step = task; step < steps; step += tasks) {
      const Index first = step * Block::kRows;
      const Index count = std::min(Block::kRows, groups.count - first);
      const Out sums = writable(values_, stride_).from(0, first);
      for (Index stripe = 1; stripe < pass.stripes(); ++stripe) {
        const Out more = writable(stripes[stripe], stride_).from(0, first);
        context.kernels.scatter(in_order.data(), {},
                                {more.hi, more.lo, stride_}, width + 1, count,
                                sums);
      }
      for (Index g = 0; g < count; ++g) {
        const Out at = sums.from(0, g);
        const Extended factor = extend(-1.0) / Extended{*at.hi, *at.lo};
        *at.hi = factor.hi;
        *at.lo = factor.lo;
      }
    }
  });
}

GroupSums GroupSums::of_atoms(const Layout& layout, const Data& data,
                              const Groups& groups, const Context& context) {
  const auto start = [] {
    return [](const Block& block) { return block.dense(1); };
  };
  return {layout, data, groups, layout.width() - 1, start, context};
}

GroupSums GroupSums::of_outputs(const Layout& layout, const Data& data,
                                const Groups& groups, const Map& map,
                                const Context& context) {
  const Index width = map.values.cols();
  const auto start = [&] {
    return [width, projector = Projector(layout, map, width, context.kernels)](
               const Block& block) mutable {
      return projector.apply(block, 0, width).in();
    };
  };
  return {layout, data, groups, width, start, context};
}

void SumsByRow::load(const Block& block) {
  const Codes codes = find_codes(block, groups_, sums_);
  const Out out = columns_.out();
  const Index count = block.count();
  for (Index i = 0; i < count; ++i) {
    const In own = sums_.from(0, codes[i]);
    for (Index j = 0, width = columns_.cols(); j < width; ++j) {
      *out.from(i, j).hi = own.hi[j];
      *out.from(i, j).lo = own.lo[j];
    }
  }
  std::fill(out.hi + count, out.hi + block.rows(), 0.0);
  std::fill(out.lo + count, out.lo + block.rows(), 0.0);
}

}  // namespace likelm
