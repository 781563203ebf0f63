#include "core/design/expansion.h"

namespace likelm {
namespace {

// A sum of products, each of a number and one choice for some variables: of a
// piece, or of a level.
template <class Number>
using Expansion = std::vector<std::pair<Atom, Number>>;

// Row k of `right` is the choice k - `skipped`, and an earlier row is none.
template <class Number>
Expansion<Number> times(const Expansion<Number>& left, Index variable,
                        const ColumnOf<Number>& right, Index skipped) {
  Expansion<Number> result;
  for (const auto& [row, factor] : right) {
    for (auto [choices, value] : left) {
      if (row >= skipped) choices.emplace_back(variable, row - skipped);
      result.emplace_back(std::move(choices), value * factor);
    }
  }
  return result;
}

// The inverse of by_level(), for the levels where the value is not zero.
template <class Number>
ColumnOf<Number> level_values(const ColumnOf<Number>& column, Index levels) {
  if (column.empty() || column[0].row > 0) return column;
  std::vector<Number> values(levels, column[0].value);
  for (const auto& [level, value] : column) {
    if (level > 0) values[level] = values[level] + value;
  }
  ColumnOf<Number> found;
  for (Index level = 0; level < levels; ++level) {
    append(found, level, values[level]);
  }
  return found;
}

// The combinations of levels that the product must be taken apart by, each with
// the value that those factors give it there.
template <class Number>
Expansion<Number> split_by_level(const Design& design,
                                 const Product<Number>& product) {
  std::map<Index, ColumnOf<Number>> factors;
  for (const auto& [v, column] : product) {
    if (column->size() == 1) continue;
    for (const Index factor : design.variables[v].within) {
      const auto own = product.find(factor);
      factors[factor] = own == product.end()
                            ? ColumnOf<Number>{{0, Number(extend(1.0))}}
                            : own->second->front();
    }
  }
  Expansion<Number> cases = {{{}, Number(extend(1.0))}};
  for (const auto& [v, column] : factors) {
    cases = times(cases, v, level_values(column, design.levels(v)), 0);
  }
  return cases;
}

// Each variable's column in the rows that have these levels.
template <class Number>
std::map<Index, ColumnOf<Number>> columns_at(
    const Design& design, const Product<Number>& product,
    const std::map<Index, Index>& levels) {
  const auto level_of = [&levels](Index factor) { return levels.at(factor); };
  std::map<Index, ColumnOf<Number>> columns;
  for (const auto& [factor, level] : levels) {
    columns[factor] =
        converted<Number>(indicator(level, design.levels(factor)));
  }
  for (const auto& [v, column] : product) {
    columns.try_emplace(
        v, (*column)[column->size() == 1 ? 0 : design.cell(v, level_of)]);
  }
  return columns;
}

}  // namespace

template <class Number>
ColumnOf<Number> multiply_out(const Design& design,
                              const Product<Number>& product,
                              Underflow underflow) {
  std::map<Index, Number> sums;
  for (const auto& [levels, multiple] : split_by_level(design, product)) {
    Expansion<Number> expansion = {{{}, multiple}};
    for (const auto& [v, column] :
         columns_at(design, product, {levels.begin(), levels.end()})) {
      expansion = times(expansion, v, column, 1);
    }
    // The last entry is that of the highest pieces, which must not be lost.
    if (underflow == Underflow::kRefuse && !expansion.empty() &&
        expansion.back().second.hi == 0.0) {
      throw OutOfRange();
    }
    for (const auto& [atom, value] : expansion) {
      Number& sum = sums[design.index_of(atom)];
      sum = sum + value;
    }
  }
  ColumnOf<Number> column;
  for (const auto& [row, value] : sums) append(column, row, value);
  return column;
}

template SparseColumn multiply_out(const Design&, const Product<Extended>&,
                                   Underflow);
template ColumnOf<Big> multiply_out(const Design&, const Product<Big>&,
                                    Underflow);

SparseColumn by_level(const Eigen::Ref<const Eigen::VectorXd>& values) {
  SparseColumn column;
  append(column, 0, extend(values[0]));
  for (Index level = 1; level < values.size(); ++level) {
    append(column, level, exact_sum(values[level], -values[0]));
  }
  return column;
}

SparseColumn indicator(Index level, Index levels) {
  if (level > 0) return {{level, extend(1.0)}};
  Eigen::VectorXd first = Eigen::VectorXd::Zero(levels);
  first[0] = 1.0;
  return by_level(first);
}

}  // namespace likelm
