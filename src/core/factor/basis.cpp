#include "core/factor/basis.h"

#include <algorithm>
#include <utility>

namespace likelm {
namespace {

// A difference this much smaller than its terms is rounding.
constexpr double kCancelled = 0x1p-96;

void subtract(const SparseColumn& column, Wide factor,
              std::vector<Wide>& rest) {
  for (const auto& [row, value] : column) {
    const Wide left = rest[row] - factor * value;
    const bool gone = std::abs(left.hi) <= kCancelled * std::abs(rest[row].hi);
    rest[row] = gone ? Wide{} : left;
  }
}

}  // namespace

Basis reduce(const SparseMatrix& columns, Index count,
             const Eigen::VectorXd& norms, const std::set<Index>& redundant) {
  const auto size = static_cast<Index>(columns.size());
  Basis basis{SparseMatrix(size), SparseMatrix(size)};
  std::vector<std::pair<Index, Entry>> pivots;  // with their columns
  std::vector<Wide> rest(norms.size());
  const auto importance = [&norms](const Entry& entry) {
    const double size = std::abs(entry.value.hi);
    return std::pair(size * norms[entry.row], size);
  };

  for (Index j = 0; j < size; ++j) {
    for (const auto& [row, value] : columns[j]) rest[row] = value;
    for (const auto& [k, pivot] : pivots) {
      if (rest[pivot.row].hi == 0.0) continue;
      const Wide factor = rest[pivot.row] / pivot.value;
      subtract(basis.working[k], factor, rest);
      rest[pivot.row] = {};
      basis.change[j].push_back({k, factor});
    }

    if (redundant.count(j) > 0) std::fill(rest.begin(), rest.end(), Wide{});
    SparseColumn& working = basis.working[j];
    for (Index row = 0; row < norms.size(); ++row) {
      if (rest[row].hi != 0.0) {
        working.push_back({row, std::exchange(rest[row], {})});
      }
    }
    const auto pivot = std::max_element(working.begin(), working.end(),
                                        [&](const Entry& a, const Entry& b) {
                                          return importance(a) < importance(b);
                                        });
    const double scale =
        working.empty() ? 1.0 : std::ldexp(1.0, std::ilogb(pivot->value.hi));
    for (Entry& entry : working) entry.value = scaled(entry.value, 1.0 / scale);
    basis.change[j].push_back({j, widen(scale)});
    if (j < count && !working.empty()) pivots.emplace_back(j, *pivot);
  }
  return basis;
}

std::set<Index> redundant_columns(const Design& design,
                                  const Selection& which) {
  const auto& all = design.variables;
  const auto has_cells = [](const Variable& v) { return !v.within.empty(); };
  if (std::none_of(all.begin(), all.end(), has_cells)) return {};
  Design bare = design;
  for (Variable& variable : bare.variables) {
    variable.uncentre();
    variable.alpha.clear();
  }
  const SparseMatrix columns = model_columns(bare, which);
  const auto count = static_cast<Index>(columns.size());
  const Basis basis =
      reduce(columns, count, Eigen::VectorXd::Ones(bare.size()), {});
  std::set<Index> redundant;
  for (Index j = 0; j < count; ++j) {
    if (basis.working[j].empty()) redundant.insert(j);
  }
  return redundant;
}

}  // namespace likelm
