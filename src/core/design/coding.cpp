#include "core/design/coding.h"

#include <algorithm>

namespace likelm {
namespace {

// Columns of one variable: row 0 is the constant, and row k its piece k - 1.
using Coding = SparseMatrix;

void append(SparseColumn& column, Index row, Wide value) {
  if (!std::isfinite(value.hi + value.lo)) throw OutOfRange();
  if (value.hi != 0.0) column.push_back({row, value});
}

// The column constant + slope z, where z is in `row`.
SparseColumn line(Wide constant, Index row, double slope) {
  SparseColumn column;
  append(column, 0, constant);
  append(column, row, widen(slope));
  return column;
}

// P_1 to P_degree of x = constant + slope z, as polynomials in z, where
// P_k+1 = (x - alpha_k) P_k - (norm2_k+1 / norm2_k) P_k-1, each over its norm.
// With no alpha these are the powers of x.
Coding polynomials(Wide constant, double slope, Index degree,
                   const std::vector<double>& alpha = {},
                   const std::vector<double>& norm2 = {}) {
  const bool raw = alpha.empty();
  std::vector<Wide> before(degree + 1);
  std::vector<Wide> current(degree + 1);
  current[0] = widen(1.0);
  Coding coding(degree);
  for (Index k = 0; k < degree; ++k) {
    const Wide centred = raw ? constant : constant - widen(alpha.at(k));
    const Wide pull = raw ? Wide{} : widen(norm2.at(k + 1)) / widen(norm2[k]);
    const Wide norm = square_root(widen(raw ? 1.0 : norm2.at(k + 2)));
    for (Index i = 0; i <= k + 1; ++i) {
      const Wide raised = i == 0 ? Wide{} : scaled(current[i - 1], slope);
      before[i] = raised + centred * current[i] - pull * before[i];
      append(coding[k], i, before[i] / norm);
    }
    std::swap(before, current);
    if (slope != 0.0 && !std::isnormal(current[k + 1].hi)) throw OutOfRange();
  }
  return coding;
}

// The column that has the given value at each level.
SparseColumn by_level(const Eigen::Ref<const Eigen::VectorXd>& values) {
  SparseColumn column;
  append(column, 0, widen(values[0]));
  for (Index level = 1; level < values.size(); ++level) {
    append(column, level, exact_sum(values[level], -values[0]));
  }
  return column;
}

SparseColumn indicator(Index level, Index levels) {
  if (level > 0) return {{level, widen(1.0)}};
  return by_level(Eigen::VectorXd::Unit(levels, 0));
}

Coding user_coding(const Variable& variable, bool all_levels) {
  if (variable.kind == Variable::Kind::kPolynomial) {
    return polynomials(widen(variable.shift[0]), variable.scale[0],
                       variable.pieces, variable.alpha, variable.norm2);
  }
  Coding coding;
  if (variable.kind == Variable::Kind::kNumeric) {
    for (Index j = 0; j < variable.pieces; ++j) {
      coding.push_back(
          line(widen(variable.shift[j]), j + 1, variable.scale[j]));
    }
  } else if (all_levels || variable.contrast.size() == 0) {
    for (Index level = all_levels ? 0 : 1; level <= variable.pieces; ++level) {
      coding.push_back(indicator(level, variable.pieces + 1));
    }
  } else {
    for (Index j = 0; j < variable.contrast.cols(); ++j) {
      coding.push_back(by_level(variable.contrast.col(j)));
    }
  }
  return coding;
}

// The pieces of `to` in those of `from`.
Coding translated(const Variable& from, const Variable& to,
                  const std::vector<Index>& levels) {
  Coding coding(to.pieces);
  for (Index level = 0; level < static_cast<Index>(levels.size()); ++level) {
    if (levels[level] > 0) {
      coding.at(levels[level] - 1) = indicator(level, from.pieces + 1);
    }
  }
  for (Index j = 0; j < from.numeric_columns(); ++j) {
    const Wide constant =
        scaled(exact_sum(from.shift[j], -to.shift[j]), 1.0 / to.scale[j]);
    const double slope = from.scale[j] / to.scale[j];
    if (from.kind == Variable::Kind::kPolynomial) {
      return polynomials(constant, slope, to.pieces);
    }
    coding[j] = line(constant, j + 1, slope);
  }
  return coding;
}

// A column that is still being multiplied out.
using Expansion = std::vector<std::pair<Atom, Wide>>;

Expansion times(const Expansion& left, Index variable,
                const SparseColumn& right) {
  Expansion result;
  for (const Entry& entry : right) {
    for (auto [atom, value] : left) {
      if (entry.row > 0) atom.emplace_back(variable, entry.row - 1);
      result.emplace_back(std::move(atom), value * entry.value);
    }
  }
  return result;
}

Expansion one() { return {{Atom{}, widen(1.0)}}; }

SparseColumn in_atoms(const Expansion& expansion, const Design& design) {
  SparseColumn column;
  for (const auto& [atom, value] : expansion) {
    if (value.hi == 0.0) throw OutOfRange();
    append(column, design.index_of(atom), value);
  }
  return column;
}

// The first variable's columns vary fastest.
SparseMatrix term_columns(const Design& design, const Term& term) {
  std::vector<Expansion> columns = {one()};
  for (const auto& [variable, all_levels] : term) {
    std::vector<Expansion> wider;
    for (const SparseColumn& right :
         user_coding(design.variables[variable], all_levels)) {
      for (const Expansion& left : columns) {
        wider.push_back(times(left, variable, right));
      }
    }
    columns = std::move(wider);
  }
  SparseMatrix result;
  for (const Expansion& column : columns) {
    result.push_back(in_atoms(column, design));
  }
  return result;
}

}  // namespace

SparseMatrix model_columns(const Design& design) {
  SparseMatrix columns;
  for (const Term& term : design.terms) {
    for (SparseColumn& column : term_columns(design, term)) {
      columns.push_back(std::move(column));
    }
  }
  return columns;
}

SparseColumn response_column(const Design& design) {
  return term_columns(design, {{design.response, false}})[0];
}

SparseColumn target_column(const Design& design) {
  std::map<Index, Wide> sums;
  for (const Entry& entry : response_column(design)) {
    sums[entry.row] = entry.value;
  }
  for (const Index offset : design.offsets) {
    const SparseMatrix columns = term_columns(design, {{offset, false}});
    for (const Entry& entry : columns[0]) {
      sums[entry.row] = sums[entry.row] - entry.value;
    }
  }
  SparseColumn column;
  for (const auto& [row, value] : sums) append(column, row, value);
  return column;
}

SparseMatrix translation(const Design& from, const Design& to,
                         const std::vector<std::vector<Index>>& levels) {
  std::vector<Coding> codings;
  for (std::size_t v = 0; v < from.variables.size(); ++v) {
    codings.push_back(
        translated(from.variables[v], to.variables[v], levels[v]));
  }
  SparseMatrix columns;
  for (const Atom& atom : to.atoms()) {
    Expansion column = one();
    for (const auto& [variable, piece] : atom) {
      column = times(column, variable, codings[variable][piece]);
    }
    columns.push_back(in_atoms(column, from));
  }
  return columns;
}

}  // namespace likelm
