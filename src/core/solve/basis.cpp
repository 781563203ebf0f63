#include "core/solve/basis.h"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace likelm {
namespace {

// A difference this much smaller than its terms is rounding, and is set to 0.
template <class Number>
constexpr double kCancelled = std::is_same_v<Number, Big> ? 0x1p-560 : 0x1p-96;

template <class Number>
void subtract(const ColumnOf<Number>& column, const Number& factor,
              std::vector<Number>& rest) {
  for (const auto& [row, value] : column) {
    const Number left = rest[row] - factor * value;
    const bool gone =
        std::abs(left.hi) <= kCancelled<Number> * std::abs(rest[row].hi);
    rest[row] = gone ? Number{} : left;
  }
}

}  // namespace

template <class Number>
ReducedOf<Number> reduce(const ColumnOf<Number>& column,
                         const BasisOf<Number>& basis,
                         const Eigen::VectorXd& norms) {
  ReducedOf<Number> found;
  std::vector<Number> rest(norms.size());
  for (const auto& [row, value] : column) rest[row] = value;
  for (Index k = 0; k < static_cast<Index>(basis.working.size()); ++k) {
    const ColumnOf<Number>& earlier = basis.working[k];
    if (earlier.empty() || rest[earlier[0].row].hi == 0.0) continue;
    const Number factor = rest[earlier[0].row] / earlier[0].value;
    subtract(earlier, factor, rest);
    rest[earlier[0].row] = {};
    found.change.push_back({k, factor});
  }

  ColumnOf<Number>& working = found.working;
  for (Index row = 0; row < norms.size(); ++row) {
    if (rest[row].hi != 0.0) working.push_back({row, rest[row]});
  }
  if (working.empty()) return found;
  const auto importance = [&norms](const EntryOf<Number>& entry) {
    const double size = std::abs(entry.value.hi);
    return std::pair(size * norms[entry.row], size);
  };
  std::iter_swap(
      working.begin(),
      std::max_element(working.begin(), working.end(),
                       [&](const EntryOf<Number>& a, const EntryOf<Number>& b) {
                         return importance(a) < importance(b);
                       }));
  found.scale = std::ldexp(1.0, std::ilogb(working[0].value.hi));
  for (EntryOf<Number>& entry : working) {
    entry.value = scaled(entry.value, 1.0 / found.scale);
  }
  return found;
}

template <class Number>
BasisOf<Number> make_basis(const ColumnsOf<Number>& columns,
                           const Eigen::VectorXd& norms,
                           const std::set<Index>& redundant) {
  BasisOf<Number> basis;
  for (Index j = 0; j < static_cast<Index>(columns.size()); ++j) {
    ReducedOf<Number> column = reduce(columns[j], basis, norms);
    if (redundant.count(j) > 0) column.working.clear();
    column.change.push_back({j, Number(extend(column.scale))});
    basis.working.push_back(std::move(column.working));
    basis.change.push_back(std::move(column.change));
  }
  return basis;
}

template Reduced reduce(const SparseColumn&, const Basis&,
                        const Eigen::VectorXd&);
template Basis make_basis(const SparseMatrix&, const Eigen::VectorXd&,
                          const std::set<Index>&);
template BasisOf<Big> make_basis(const ColumnsOf<Big>&, const Eigen::VectorXd&,
                                 const std::set<Index>&);

std::set<Index> redundant_columns(const Design& design,
                                  const Selection& which) {
  if (!design.has_cells()) return {};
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
