#include "core/many/group-sums.h"

#include <array>
#include <numeric>

#include "core/design/scaling.h"

namespace likelm {
namespace {

using GroupList = std::array<int, Block::kRows>;

template <class Number>
void ask_for(View<Number> sums, int group) {
  __builtin_prefetch(sums.from(0, group).hi);
  __builtin_prefetch(sums.from(0, group).lo);
}

Out writable(Buffer& values, Index stride) {
  return {values.data(), values.data() + stride / 2, stride};
}

In readable(Out values) { return {values.hi, values.lo, values.stride}; }

// Calls visit(groups, count) for runs of consecutive groups, on all threads.
// Each thread has its own copy of `visit`.
template <class Visit>
void for_runs_of_groups(Index total, const Context& context, Visit visit) {
  const Index tasks = task_count(100.0 * static_cast<double>(total), 8);
  context.run(tasks, [&](Index task, const Tick& /*tick*/) {
    Visit own = visit;
    GroupList groups;
    const Index end = total * (task + 1) / tasks;
    for (Index first = total * task / tasks; first < end;
         first += Block::kRows) {
      std::iota(groups.begin(), groups.end(), static_cast<int>(first));
      own(groups.data(), std::min(Block::kRows, end - first));
    }
  });
}

}  // namespace

GroupSums::GroupSums(const Layout& layout, const Data& data,
                     const Groups& groups, const Context& context)
    : stride_(2 * ((layout.width() - 1) / kMostLanes + 1) * kMostLanes) {
  const Index width = layout.width();
  const double unit = 1.0 / weight_scale(data);
  const Pass pass(layout, data, Precision::kExtended,
                  static_cast<double>(stride_), stride_ * groups.count);
  std::vector<Buffer> stripes(pass.stripes());
  pass.run(context, [&](Index stripe) {
    stripes[stripe].resize(stride_ * groups.count);
    return [&, sums = writable(stripes[stripe], stride_),
            by_row = Buffer(stride_ * Block::kRows)](Block& block,
                                                     Index /*fold*/) mutable {
      GroupList codes;
      block.read_codes(groups.of, codes.data());
      const Out rows = writable(by_row, stride_);
      context.kernels.transpose(block.dense(), width, block.rows(), rows);
      context.kernels.scatter(codes.data(),
                              block.is_weighted() ? block.weights(unit) : In{},
                              readable(rows), width, block.count(), sums);
    };
  });

  values_ = std::move(stripes[0]);
  const Out sums = writable(values_, stride_);
  for_runs_of_groups(groups.count, context, [&](const int* run, Index count) {
    for (Index stripe = 1; stripe < pass.stripes(); ++stripe) {
      const Out more = writable(stripes[stripe], stride_).from(0, run[0]);
      context.kernels.scatter(run, {}, readable(more), width, count, sums);
    }
    for (Index i = 0; i < count; ++i) {
      const Out at = sums.from(0, run[i]);
      const Extended factor = extend(-1.0) / Extended{*at.hi, *at.lo};
      *at.hi = factor.hi;
      *at.lo = factor.lo;
    }
  });
}

GroupSums::GroupSums(const GroupSums& atoms, const ExtendedMatrix& map,
                     const Layout& layout, const Data& data,
                     const Groups& groups, const Context& context)
    : stride_(2 * (map.cols() + 1)), values_(stride_ * groups.count) {
  const Index width = layout.width() - 1;
  ExtendedMatrix coef(width, map.cols());
  for (Index k = 0; k < map.cols(); ++k) {
    for (Index j = 0; j < width; ++j) {
      coef.set(j, k, map(layout.dense[j + 1].atom, k));
    }
  }
  const Out sums = writable(values_, stride_);
  for_runs_of_groups(groups.count, context,
                     [&, own = SumsByRow(atoms.view(), width)](
                         const int* run, Index count) mutable {
                       own.load(run, count);
                       ExtendedMatrix outputs(count, map.cols());
                       context.kernels.extended.combine(
                           own.sum(0), width, coef.in(), map.cols(),
                           padded(count), outputs.out());
                       for (Index j = 0; j <= map.cols(); ++j) {
                         const In from =
                             j == 0 ? own.factor() : outputs.in(0, j - 1);
                         for (Index i = 0; i < count; ++i) {
                           *sums.from(j, run[i]).hi = from.hi[i];
                           *sums.from(j, run[i]).lo = from.lo[i];
                         }
                       }
                     });
  add_coded(map, layout, data, groups, context);
}

// A task has outputs of its own.
void GroupSums::add_coded(const ExtendedMatrix& map, const Layout& layout,
                          const Data& data, const Groups& groups,
                          const Context& context) {
  const double unit = 1.0 / weight_scale(data);
  const ExtendedMatrix by_atom = map.transposed();
  const Index tasks =
      task_count(10.0 * static_cast<double>(data.count * map.cols()),
                 std::min<Index>(context.threads, map.cols() / kMostLanes));
  const Out sums = writable(values_, stride_);
  for (const Layout::Strip& strip : layout.strips) {
    const CodedAtom atom_of(layout, strip, data);
    context.run(tasks, [&](Index task, const Tick& /*tick*/) {
      const Index first = map.cols() * task / tasks;
      const Index end = map.cols() * (task + 1) / tasks;
      for (Index i = 0; i < data.count; ++i) {
        if (i + kRowsAhead < data.count) {
          ask_for(sums.from(first, 0), groups.of[data.row(i + kRowsAhead)]);
        }
        const Index row = data.row(i);
        const In terms = by_atom.in(0, atom_of(row));
        const Out own = sums.from(1, groups.of[row]);
        for (Index k = first; k < end; ++k) {
          Extended sum = {terms.hi[k], terms.lo[k]};
          if (!data.weights.absent()) {
            sum = sum * extend(data.weights[row] * unit);
          }
          sum = sum + Extended{own.hi[k], own.lo[k]};
          own.hi[k] = sum.hi;
          own.lo[k] = sum.lo;
        }
      }
    });
  }
}

void SumsByRow::load(const int* groups, Index count) {
  const Out out = columns_.out();
  const Index width = columns_.cols();
  const SumsView sums = sums_;
  for (Index i = 0; i < std::min(kRowsAhead, count); ++i) {
    ask_for(sums, groups[i]);
  }
  for (Index i = 0; i < count; ++i) {
    if (i + kRowsAhead < count) ask_for(sums, groups[i + kRowsAhead]);
    for (Index j = 0; j < width; ++j) {
      *out.from(i, j).hi = *sums.from(j, groups[i]).hi;
      *out.from(i, j).lo = *sums.from(j, groups[i]).lo;
    }
  }
  std::fill(out.hi + count, out.hi + padded(count), 0.0);
  std::fill(out.lo + count, out.lo + padded(count), 0.0);
}

void SumsByRow::load(const Block& block, const Groups& groups) {
  GroupList codes;
  block.read_codes(groups.of, codes.data());
  load(codes.data(), block.count());
}

CodedAtom::CodedAtom(const Layout& layout, const Layout::Strip& strip,
                     const Data& data) {
  const Source& source = data.sources[layout.coders[strip.coder].factors[0]];
  codes_ = source.integers;
  for (const int level : source.levels) {
    atoms_.push_back(level == 0 ? 0 : static_cast<int>(strip.atoms[level - 1]));
  }
}

}  // namespace likelm
