#include "core/solve/basis.h"

#include <algorithm>
#include <utility>

namespace likelm {
namespace {

// A difference this much smaller than its terms is rounding, and is set to 0.
constexpr double kCancelled = 0x1p-96;

void subtract(const SparseColumn& column, Extended factor,
              std::vector<Extended>& rest) {
  for (const auto& [row, value] : column) {
    const Extended left = rest[row] - factor * value;
    const bool gone = std::abs(left.hi) <= kCancelled * std::abs(rest[row].hi);
    rest[row] = gone ? Extended{} : left;
  }
}

}  // namespace

Reduced reduce(const SparseColumn& column, const Basis& basis,
               const Eigen::VectorXd& norms) {
  Reduced found;
  std::vector<Extended> rest(norms.size());
  for (const auto& [row, value] : column) rest[row] = value;
  for (Index k = 0; k < static_cast<Index>(basis.working.size()); ++k) {
    const SparseColumn& earlier = basis.working[k];
    if (earlier.empty() || rest[earlier[0].row].hi == 0.0) continue;
    const Extended factor = rest[earlier[0].row] / earlier[0].value;
    subtract(earlier, factor, rest);
    rest[earlier[0].row] = {};
    found.change.push_back({k, factor});
  }

  SparseColumn& working = found.working;
  for (Index row = 0; row < norms.size(); ++row) {
    if (rest[row].hi != 0.0) working.push_back({row, rest[row]});
  }
  if (working.empty()) return found;
  const auto importance = [&norms](const Entry& entry) {
    const double size = std::abs(entry.value.hi);
    return std::pair(size * norms[entry.row], size);
  };
  std::iter_swap(working.begin(),
                 std::max_element(working.begin(), working.end(),
                                  [&](const Entry& a, const Entry& b) {
                                    return importance(a) < importance(b);
                                  }));
  found.scale = std::ldexp(1.0, std::ilogb(working[0].value.hi));
  for (Entry& entry : working) {
    entry.value = scaled(entry.value, 1.0 / found.scale);
  }
  return found;
}

Basis make_basis(const SparseMatrix& columns, const Eigen::VectorXd& norms,
                 const std::set<Index>& redundant) {
  Basis basis;
  for (Index j = 0; j < static_cast<Index>(columns.size()); ++j) {
    Reduced column = reduce(columns[j], basis, norms);
    if (redundant.count(j) > 0) column.working.clear();
    column.change.push_back({j, extend(column.scale)});
    basis.working.push_back(std::move(column.working));
    basis.change.push_back(std::move(column.change));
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
  const Basis basis = make_basis(model_columns(bare, which),
                                 Eigen::VectorXd::Ones(bare.size()));
  std::set<Index> redundant;
  for (Index j = 0; j < static_cast<Index>(basis.working.size()); ++j) {
    if (basis.working[j].empty()) redundant.insert(j);
  }
  return redundant;
}

}  // namespace likelm
