#include "core/many/absorb.h"

#include <numeric>

#include "core/design/scaling.h"
#include "core/rows/projector.h"

namespace likelm {
namespace {

// A kernel's update of a whole column costs as much as this part of its entries
// would, one at a time.
constexpr Index kSparseShare = 24;

// Outputs are centred a few at a time, so that their sums stay small.
constexpr Index kMostOutputs = 4 * kMostLanes - 1;

// The weight that one group at a time has in each coded atom.
class Incidence {
 public:
  Incidence(const Layout& layout, const Data& data)
      : layout_(layout),
        data_(data),
        unit_(1.0 / weight_scale(data)),
        weights_(layout.design.size(), 1) {}

  void load(const int* rows, Index count) {
    for (const int atom : atoms_) weights_.set(atom, 0, {});
    atoms_.clear();
    for (const Layout::Strip& strip : layout_.strips) {
      const Source& source =
          data_.sources[layout_.coders[strip.coder].factors[0]];
      for (Index i = 0; i < count; ++i) {
        const Index row = rows[i] - 1;
        const int level = source.levels[source.integers[row]];
        if (level == 0) continue;
        const Index atom = strip.atoms[level - 1];
        Extended weight =
            extend(data_.weights.absent() ? 1.0 : data_.weights[row] * unit_);
        if (weights_(atom).hi == 0.0) {
          atoms_.push_back(static_cast<int>(atom));
        } else {
          weight = weight + weights_(atom);
        }
        weights_.set(atom, 0, weight);
      }
    }
  }

  // Adds to column `atoms()[k]` of a matrix H. Over all k, H + H' gains the
  // outer product of the weights, times `factor`.
  void add_half(Index k, Extended factor, ExtendedMatrix& half,
                const Kernels& kernels) const {
    const auto times = [](Extended x, Extended weight) {
      return weight.hi == 1.0 && weight.lo == 0.0 ? x : x * weight;
    };
    const int atom = atoms_[k];
    const Extended share = times(factor, weights_(atom));
    const Extended half_share = scaled(share, 0.5);
    if (static_cast<Index>(atoms_.size()) * kSparseShare > 2 * half.rows()) {
      return kernels.scatter(&atom, {&half_share.hi, &half_share.lo, 0},
                             weights_.in(), half.rows(), 1, half.out());
    }
    for (Index i = 0; i <= k; ++i) {
      const int other = atoms_[i];
      const Extended term = times(i < k ? share : half_share, weights_(other));
      half.set(other, atom, half(other, atom) + term);
    }
  }

  const std::vector<int>& atoms() const { return atoms_; }

 private:
  const Layout& layout_;
  const Data& data_;
  double unit_;
  ExtendedMatrix weights_;
  std::vector<int> atoms_;
};

// Takes the groups' means out of the products of two coded atoms.
void centre_indicators(const Layout& layout, const Data& data,
                       const Groups& groups, SumsView means,
                       ExtendedMatrix& sums, const Context& context) {
  const SortedRows sorted(data, groups);
  ExtendedMatrix half(sums.rows(), sums.cols());
  // A task has columns of its own, so the number of tasks changes no sum.
  const Index tasks = task_count(200.0 * static_cast<double>(data.count),
                                 std::min(context.threads, 8));
  context.run(tasks, [&](Index task, const Tick& tick) {
    Incidence incidence(layout, data);
    for (Index g = 0; g < groups.count; ++g) {
      if (g % Block::kRows == 0) {
        tick(static_cast<double>(g) / static_cast<double>(groups.count));
      }
      incidence.load(sorted.rows.data() + sorted.starts[g], sorted.size(g));
      const Extended factor = {*means.from(0, g).hi, *means.from(0, g).lo};
      Index k = 0;
      for (const int atom : incidence.atoms()) {
        // The number of tasks is a power of two.
        if ((atom & (tasks - 1)) == task) {
          incidence.add_half(k, factor, half, context.kernels);
        }
        ++k;
      }
    }
  });
  sums += half;
  sums += half.transposed();
}

// The moments of the dense atoms within groups, and of the coded ones as they
// are. A product of one with the other is then within groups too.
Moments centred_moments(const Layout& layout, const Data& data,
                        const Groups& groups, SumsView means,
                        const Context& context) {
  const Index width = layout.width();
  const Centre centre =
      [width, own = SumsByRow(means, width - 1, groups)](Block& block) mutable {
        own.load(block);
        for (Index j = 1; j < width; ++j) {
          block.add_product(j, own.sum(j - 1), own.factor());
        }
      };
  return std::move(
      accumulate(layout, data, Precision::kExtended, {}, context, centre)[0]);
}

// For each atom, the sum of the squares that centring takes from it.
Eigen::VectorXd removed_squares(const Layout& layout, const Groups& groups,
                                SumsView means, const Moments& moments) {
  Eigen::VectorXd dense = Eigen::VectorXd::Zero(layout.width());
  for (Index g = 0; g < groups.count; ++g) {
    const double* own = means.from(0, g).hi;
    if (std::isnan(own[0])) continue;
    for (Index j = 1; j < dense.size(); ++j)
      dense[j] -= own[j] * own[0] * own[j];
  }
  // A bound will do for the constant and the indicators.
  Eigen::VectorXd squares = moments.sums.hi().diagonal();
  for (Index j = 1; j < dense.size(); ++j) {
    squares[layout.dense[j].atom] = dense[j];
  }
  return squares;
}

}  // namespace

Layout within_layout(const Design& design) {
  return Layout(design, Layout::Coded::kAlone);
}

Fit fit_within(Design& design, const Data& data, const Groups& groups,
               const Context& context) {
  choose_scaling(design, data, kScalingSample);
  const Layout layout = within_layout(design);
  const GroupSums sums = GroupSums::of_atoms(layout, data, groups, context);
  Moments moments = centred_moments(layout, data, groups, sums.view(), context);
  moments.removed = removed_squares(layout, groups, sums.view(), moments);
  if (!moments.finite() || !moments.removed.allFinite()) throw OutOfRange();
  if (!layout.strips.empty()) {
    centre_indicators(layout, data, groups, sums.view(), moments.sums, context);
  }
  for (Index j = 0; j < design.size(); ++j) {
    moments.sums.set(0, j, {});
    moments.sums.set(j, 0, {});
  }

  LeastSquares solved = least_squares(design, moments, {}, context);
  return {std::move(moments), std::move(solved)};
}

Factor trailing(const Factor& factor, Index first) {
  const Index size = factor.columns() - first;
  Factor part;
  part.upper = {size, size};
  for (Index j = 0; j < size; ++j) {
    for (Index i = 0; i <= j; ++i) {
      part.upper.set(i, j, factor.upper(first + i, first + j));
    }
    SparseColumn& change = part.basis.change.emplace_back();
    for (const auto& [row, value] : factor.basis.change[first + j]) {
      if (row >= first) change.push_back({row - first, value});
    }
  }
  return part;
}

void evaluate_within(const Layout& layout, const Data& rows,
                     const Groups& groups, const Map& map, SumsView sums,
                     bool squared, double* out, const Context& context) {
  const Index width = map.values.cols();
  const Pass pass(layout, rows, Precision::kExtended,
                  Projector::row_cost(layout, map));
  pass.run(context, [&](Index /*stripe*/) {
    return [&, projector = Projector(layout, map, width, context.kernels),
            own = SumsByRow(sums, width, groups)](Block& block,
                                                  Index /*fold*/) mutable {
      own.load(block);
      ExtendedMatrix& values = projector.apply(block, 0, width);
      for (Index j = 0; j < width; ++j) {
        block.loops().multiply_add(own.sum(j), own.factor(), block.rows(),
                                   values.out(0, j));
        const ConstColumn column(values.in(0, j).hi, block.count());
        double* first = out + block.position(0);
        if (squared) {
          Column(first, block.count()) += column.square();
        } else {
          Column(first + j * rows.count, block.count()) = column;
        }
      }
    };
  });
}

void deviations(const Layout& layout, const Data& data, const Groups& groups,
                const Data& rows, const Groups& row_groups,
                const ExtendedMatrix& map, bool squared, double* out,
                const Context& context) {
  if (squared) std::fill_n(out, rows.count, 0.0);
  for (Index first = 0; first < map.cols(); first += kMostOutputs) {
    std::vector<Index> which(std::min(kMostOutputs, map.cols() - first));
    std::iota(which.begin(), which.end(), first);
    const Map part = {map.columns(which), Precision::kExtended};
    const GroupSums sums =
        GroupSums::of_outputs(layout, data, groups, part, context);
    evaluate_within(layout, rows, row_groups, part, sums.view(), squared,
                    squared ? out : out + first * rows.count, context);
  }
}

}  // namespace likelm
