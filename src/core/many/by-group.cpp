#include "core/many/by-group.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "core/base/dense.h"
#include "core/model/fit.h"
#include "core/rows/rows.h"
#include "core/solve/estimates.h"

namespace likelm {
namespace {

// Beyond these, a fit of its own costs a group less than a lane does.
constexpr Index kMostBatchRows = 2048;
constexpr Index kMostBatchAtoms = 48;

// What to do with each fit.
struct Visitors {
  std::function<void(const Batch&, const int* groups, Index count,
                     const Context&)>
      batch;
  std::function<void(Index group, const Design&, const Fit&, const Context&)>
      single;
};

class Fitter {
 public:
  Fitter(const Design& design, const Data& data, const Groups& groups,
         const Context& context)
      : design_(design),
        sorted_(data, groups, context),
        data_(sorted_.part(data, 0, groups.count)) {
    if (design.size() <= kMostBatchAtoms) plan_.emplace(design);
  }

  const BatchPlan& plan() const { return *plan_; }
  Index size(Index group) const { return sorted_.size(group); }
  Data rows_of(Index group) const {
    return sorted_.part(data_, group, group + 1);
  }

  // Fits each group that has rows and is `wanted`.
  template <class Wanted>
  void run(Wanted wanted, const Visitors& visit, const Context& context) const {
    // A counting sort, by how far each size is below that of the large groups.
    const Index most = plan_ ? kMostBatchRows : 0;
    std::vector<int> gaps(sorted_.starts.size() - 1);
    const auto count = static_cast<Index>(gaps.size());
    for (Index g = 0; g < count; ++g) {
      const Index size = wanted(g) ? sorted_.size(g) : 0;
      gaps[g] = static_cast<int>(std::max<Index>(most + 1 - size, 0));
    }
    SortedRows order({{}, {}, count, count}, {gaps.data(), most + 2}, context);
    for (int& group : order.rows) --group;

    const Index large = order.starts[1];
    const Index small = order.starts[most + 1] - large;
    const Index batches = (small + Batch::kLanes - 1) / Batch::kLanes;
    context.run(large + batches, [&](Index task, const Tick& tick) {
      const Context own = context.in_task(tick);
      if (task < large) return fit_single(order.rows[task], visit, own);
      const Index done = (task - large) * Batch::kLanes;
      fit_batch(&order.rows[large + done],
                std::min(Batch::kLanes, small - done), visit, own);
    });
  }

 private:
  void fit_batch(const int* groups, Index count, const Visitors& visit,
                 const Context& context) const {
    const Batch batch(*plan_, data_, sorted_, groups, count, context);
    visit.batch(batch, groups, count, context);
    for (Index lane = 0; lane < count; ++lane) {
      if (batch.doubtful(lane)) fit_single(groups[lane], visit, context);
    }
  }

  void fit_single(Index group, const Visitors& visit,
                  const Context& context) const {
    const Data rows = rows_of(group);
    Design design = design_;
    std::vector<double> unused(2 * rows.count);
    const Fit fit =
        fit_rows(design, rows, {unused.data(), &unused[rows.count]}, context);
    visit.single(group, design, fit, context);
  }

  const Design& design_;
  SortedRows sorted_;
  Data data_;
  std::optional<BatchPlan> plan_;
};

void record_single(const Fit& fit, Index group, FitTable& table,
                   const Context& context) {
  const auto& [moments, solved, checksums] = fit;
  const Estimates found = estimate(solved, context);
  table.overall[group] = {moments.count,
                          static_cast<double>(solved.factor.kept().size()),
                          found.centred ? 1.0 : 0.0,
                          found.residual_norm,
                          found.explained_norm,
                          moments.log_weight.hi,
                          moments.sums(0, 0).hi * moments.weight_scale};
  const ExtendedMatrix root = inverse_root(solved.factor, context).transposed();
  for (Index j = 0; j < root.cols(); ++j) {
    table.set(group, j, found.coef(j).hi,
              safe_norm(root.in(0, j).hi, root.rows()));
  }
}

void evaluate_single(const Design& design, const LeastSquares& solved,
                     const Data& rows, const RowResults& out,
                     const Context& context) {
  Map values = mean_map(design, solved.factor, solved.response);
  if (!rows.sources[design.response].absent()) {
    values = residual_map(solved.factor, solved.response);
    values.values *= solved.response.target.scale;
  }
  if (out.unit_variances == nullptr) {
    return evaluate(Layout(design), rows, {{values, false, out.values}},
                    context);
  }
  const auto [root, defect] = directions(trim(solved.factor, context), context);
  evaluate(Layout(design), rows,
           {{values, false, out.values},
            {root, true, out.unit_variances},
            {defect, true, out.defects}},
           context);
}

}  // namespace

void fit_groups(const Design& design, const Data& data, const Groups& groups,
                FitTable& table, const Context& context) {
  const Fitter fitter(design, data, groups, context);
  Visitors visit;
  visit.batch = [&](const Batch& batch, const int* members, Index count,
                    const Context& /*own*/) {
    for (Index lane = 0; lane < count; ++lane) {
      batch.record(lane, members[lane], table);
      if (data.weights.absent()) continue;
      const Data rows = fitter.rows_of(members[lane]);
      for (Index i = 0; i < rows.count; ++i) {
        table.overall[members[lane]].log_weight +=
            std::log(rows.weights[rows.row(i)]);
      }
    }
  };
  visit.single = [&](Index group, const Design& /*centred*/, const Fit& fit,
                     const Context& own) {
    record_single(fit, group, table, own);
  };
  fitter.run([](Index /*group*/) { return true; }, visit, context);
  for (Index group = 0; group < groups.count; ++group) {
    if (fitter.size(group) > 0) continue;
    table.overall[group] = {};
    for (Index j = 0; j < table.coef.cols(); ++j) table.set(group, j, 0.0, 0.0);
  }
}

void evaluate_groups(const Design& design, const Data& data,
                     const Groups& groups, const Data& rows,
                     const Groups& row_groups, const RowResults& out,
                     const Context& context) {
  const Fitter fitter(design, data, groups, context);
  const SortedRows sorted(rows, row_groups, context);
  const Data all = sorted.part(rows, 0, groups.count);
  const bool uncertain = out.unit_variances != nullptr;
  std::vector<double> found(rows.count * (uncertain ? 3 : 1), NAN);
  const auto found_from = [&](Index position) -> RowResults {
    double* at = found.data() + position;
    if (!uncertain) return {at, nullptr, nullptr};
    return {at, at + rows.count, at + 2 * rows.count};
  };

  Visitors visit;
  visit.batch = [&](const Batch& batch, const int* members, Index count,
                    const Context& own) {
    std::vector<Index> positions;
    std::vector<Index> lanes;
    for (Index lane = 0; lane < count; ++lane) {
      for (Index i = 0; i < sorted.size(members[lane]); ++i) {
        positions.push_back(sorted.starts[members[lane]] + i);
        lanes.push_back(lane);
      }
    }
    Block block(fitter.plan().layout, all, own.kernels, Precision::kExtended);
    const auto total = static_cast<Index>(lanes.size());
    for (Index at = 0; at < total; at += Block::kRows) {
      block.load(&positions[at], std::min(Block::kRows, total - at));
      batch.evaluate(block, &lanes[at], found_from(0));
      own.poll(static_cast<double>(at) / static_cast<double>(total));
    }
  };
  visit.single = [&](Index group, const Design& centred, const Fit& fit,
                     const Context& own) {
    evaluate_single(centred, fit.solved, sorted.part(rows, group, group + 1),
                    found_from(sorted.starts[group]), own);
  };
  fitter.run([&](Index group) { return sorted.size(group) > 0; }, visit,
             context);

  for (Index i = 0; i < all.count; ++i) {
    if (std::isnan(found[i])) continue;
    out.values[all.row(i)] = found[i];
    if (!uncertain) continue;
    out.unit_variances[all.row(i)] = found[i + rows.count];
    out.defects[all.row(i)] = found[i + 2 * rows.count];
  }
}

}  // namespace likelm
