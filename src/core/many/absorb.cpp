#include "core/many/absorb.h"

#include <numeric>

#include "core/base/dense.h"
#include "core/design/scaling.h"
#include "core/rows/projector.h"

namespace likelm {
namespace {

// Outputs are centred a few at a time, so that their sums stay small.
constexpr Index kMostOutputs = 32;

// A kernel updates this many entries of a column in the time that one takes by
// itself.
constexpr Index kKernelGain = 8;

// The weight that one group at a time has in each coded atom.
class Incidence {
 public:
  Incidence(const Layout& layout, const Data& data)
      : data_(data),
        unit_(1.0 / weight_scale(data)),
        weights_(layout.design.size(), 1) {
    for (const Layout::Strip& strip : layout.strips) {
      strips_.emplace_back(layout, strip, data);
    }
  }

  void load(const SortedRows& sorted, Index group) {
    const auto total = static_cast<Index>(sorted.rows.size());
    const Out weights = weights_.out();
    for (const int atom : atoms_) weights.hi[atom] = weights.lo[atom] = 0.0;
    atoms_.clear();
    for (const CodedAtom& atom_of : strips_) {
      for (Index i = sorted.starts[group]; i < sorted.starts[group + 1]; ++i) {
        atom_of.ask_for(sorted.rows[std::min(i + kRowsAhead, total - 1)] - 1);
        const Index row = sorted.rows[i] - 1;
        const int atom = atom_of(row);
        if (atom == 0) continue;
        Extended weight =
            extend(data_.weights.absent() ? 1.0 : data_.weights[row] * unit_);
        if (weights.hi[atom] == 0.0) {
          atoms_.push_back(atom);
        } else {
          weight = weight + weights_(atom);
        }
        weights_.set(atom, 0, weight);
      }
    }
  }

  // Adds the weights' outer product, times `factor`, to H + H', where H is
  // `half`.
  void add_to(Extended factor, Out half, const Kernels& kernels) const {
    const In weights = weights_.in();
    const auto times = [&weights](Extended x, int atom) {
      const Extended weight = {weights.hi[atom], weights.lo[atom]};
      return weight.hi == 1.0 && weight.lo == 0.0 ? x : x * weight;
    };
    const auto count = static_cast<Index>(atoms_.size());
    const bool dense = count * kKernelGain > 2 * weights_.rows();
    for (Index k = 0; k < count; ++k) {
      const Extended share = times(factor, atoms_[k]);
      const Extended own = scaled(share, 0.5);
      if (dense) {
        kernels.scatter(&atoms_[k], {&own.hi, &own.lo, 0}, weights,
                        weights_.rows(), 1, half);
        continue;
      }
      for (Index i = 0; i <= k; ++i) {
        // An entry goes above the diagonal, so that half as many are in cache.
        const auto [row, column] = std::minmax(atoms_[i], atoms_[k]);
        const Out at = half.from(row, column);
        const Extended sum =
            Extended{*at.hi, *at.lo} + times(i < k ? share : own, atoms_[i]);
        *at.hi = sum.hi;
        *at.lo = sum.lo;
      }
    }
  }

 private:
  const Data& data_;
  double unit_;
  std::vector<CodedAtom> strips_;
  ExtendedMatrix weights_;
  std::vector<int> atoms_;
};

// Takes the groups' means out of the products of two coded atoms.
void centre_indicators(const Layout& layout, const Data& data,
                       const Groups& groups, SumsView means,
                       ExtendedMatrix& sums, const Context& context) {
  const SortedRows sorted(data, groups, context);
  const Index tasks = task_count(200.0 * static_cast<double>(data.count), 2);
  std::vector<ExtendedMatrix> halves(tasks);
  context.run(tasks, [&](Index task, const Tick& tick) {
    halves[task] = {sums.rows(), sums.cols()};
    Incidence incidence(layout, data);
    const Index first = groups.count * task / tasks;
    const Index end = groups.count * (task + 1) / tasks;
    for (Index g = first; g < end; ++g) {
      if (g % Block::kRows == 0) {
        tick(static_cast<double>(g - first) / static_cast<double>(end - first));
      }
      incidence.load(sorted, g);
      incidence.add_to({*means.from(0, g).hi, *means.from(0, g).lo},
                       halves[task].out(), context.kernels);
    }
  });
  for (const ExtendedMatrix& half : halves) {
    sums += half;
    sums += half.transposed();
  }
}

// The moments of the dense atoms within groups, and of the coded ones as they
// are. A product of one with the other is then within groups too.
Moments centred_moments(const Layout& layout, const Data& data,
                        const Groups& groups, SumsView means,
                        const Context& context) {
  const Index width = layout.width();
  const Centre centre = [&groups, width, own = SumsByRow(means, width - 1)](
                            Block& block) mutable {
    own.load(block, groups);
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
  std::vector<double> dense(layout.width());
  for (Index g = 0; g < groups.count; ++g) {
    const double* own = means.from(0, g).hi;
    if (std::isnan(own[0])) continue;
    for (Index j = 1; j < layout.width(); ++j) {
      dense[j] -= own[j] * own[0] * own[j];
    }
  }
  // A bound will do for the constant and the indicators.
  Eigen::VectorXd squares(layout.design.size());
  for (Index j = 0; j < squares.size(); ++j) squares[j] = moments.sums(j, j).hi;
  for (Index j = 1; j < layout.width(); ++j) {
    squares[layout.dense[j].atom] = dense[j];
  }
  return squares;
}

}  // namespace

Layout within_layout(const Design& design) {
  return Layout(design, Layout::Coded::kAlone);
}

WithinFit fit_within(Design& design, const Data& data, const Groups& groups,
                     const Context& context) {
  choose_scaling(design, data, kScalingSample);
  const Layout layout = within_layout(design);
  GroupSums sums(layout, data, groups, context);
  Moments moments = centred_moments(layout, data, groups, sums.view(), context);
  moments.removed = removed_squares(layout, groups, sums.view(), moments);
  if (!moments.finite() ||
      std::isinf(largest(moments.removed.data(), design.size()))) {
    throw OutOfRange();
  }
  if (!layout.strips.empty()) {
    centre_indicators(layout, data, groups, sums.view(), moments.sums, context);
  }
  for (Index j = 0; j < design.size(); ++j) {
    moments.sums.set(0, j, {});
    moments.sums.set(j, 0, {});
  }

  LeastSquares solved = least_squares(design, moments, {}, context);
  return {std::move(moments), std::move(solved), std::move(sums)};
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
    return
        [&, projector = Projector(layout, map, width, context.kernels),
         own = SumsByRow(sums, width)](Block& block, Index /*fold*/) mutable {
          own.load(block, groups);
          ExtendedMatrix& values = projector.apply(block, 0, width);
          for (Index j = 0; j < width; ++j) {
            block.loops().multiply_add(own.sum(j), own.factor(), block.rows(),
                                       values.out(0, j));
            const double* column = values.in(0, j).hi;
            if (!squared) block.write(column, out + j * rows.count);
            for (Index i = 0; squared && i < block.count(); ++i) {
              out[block.position(i)] += column[i] * column[i];
            }
          }
        };
  });
}

Map without_constant(ExtendedMatrix map) {
  for (Index k = 0; k < map.cols(); ++k) map.set(0, k, {});
  return {std::move(map), Precision::kExtended};
}

void deviations(const Layout& layout, const Data& data, const Groups& groups,
                const Data& rows, const Groups& row_groups,
                const ExtendedMatrix& map, bool squared, double* out,
                const Context& context) {
  const GroupSums atoms(layout, data, groups, context);
  if (squared) std::fill_n(out, rows.count, 0.0);
  for (Index first = 0; first < map.cols(); first += kMostOutputs) {
    std::vector<Index> which(std::min(kMostOutputs, map.cols() - first));
    std::iota(which.begin(), which.end(), first);
    const Map part = without_constant(map.columns(which));
    const GroupSums sums(atoms, part.values, layout, data, groups, context);
    evaluate_within(layout, rows, row_groups, part, sums.view(), squared,
                    squared ? out : out + first * rows.count, context);
  }
}

}  // namespace likelm
