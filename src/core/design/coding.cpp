#include "core/design/coding.h"

#include "core/design/expansion.h"

namespace likelm {
namespace {

// Columns of one variable.
template <class Number>
using Coding = std::vector<ByCell<Number>>;

// Polynomials Q_0 = 1 to Q_degree, as their coefficients on a column's pieces.
template <class Number>
using Polynomials = std::vector<std::vector<Number>>;

// Q_k+1 = Q_k (x - shift_k) / scale_k - pull_k Q_k-1 for the steps of `to`, in
// the pieces of `from`, where x P_i = shift_i P_i + scale_i P_i+1.
template <class Number>
Polynomials<Number> expand(const Centring& from, const Centring& to,
                           Index degree,
                           const std::vector<Number>& pulls = {}) {
  Polynomials<Number> q(degree + 1, std::vector<Number>(degree + 1));
  q[0][0] = Number(extend(1.0));
  for (Index k = 0; k < degree; ++k) {
    const auto [shift, scale] = to.step(k);
    for (Index i = 0; i <= k; ++i) {
      const Step own = from.step(i);
      const Number gap(scaled(exact_sum(own.shift, -shift), 1.0 / scale));
      q[k + 1][i] = q[k + 1][i] + gap * q[k][i];
      if (k > 0 && !pulls.empty()) {
        q[k + 1][i] = q[k + 1][i] - pulls[k] * q[k - 1][i];
      }
      q[k + 1][i + 1] = scaled(q[k][i], own.scale / scale);
    }
  }
  return q;
}

// P_0 to P_degree at x.
std::vector<Extended> pieces_at(const Centring& centring, double x,
                                Index degree) {
  std::vector<Extended> pieces = {extend(1.0)};
  for (Index k = 0; k < degree; ++k) {
    const auto [shift, scale] = centring.step(k);
    pieces.push_back(pieces[k] * exact_sum(x / scale, -shift / scale));
  }
  return pieces;
}

// The pieces of `to` from their values at the nodes of `from`, where its own
// are triangular. Next to an outlier, expand() would lose digits at each step.
Polynomials<Extended> interpolate(const Centring& from, const Centring& to,
                                  Index degree) {
  Polynomials<Extended> q(degree + 1, std::vector<Extended>(degree + 1));
  for (Index i = 0; i < static_cast<Index>(from.nodes.size()); ++i) {
    const std::vector<Extended> own = pieces_at(from, from.nodes[i], i);
    const std::vector<Extended> values = pieces_at(to, from.nodes[i], degree);
    for (Index k = i; k <= degree; ++k) {
      Extended rest = values[k];
      for (Index j = 0; j < i; ++j) rest = rest - q[k][j] * own[j];
      q[k][i] = rest / own[i];
    }
  }
  return q;
}

// The raw powers, or the orthogonal polynomials
// Q_k+1 = (x - alpha_k) Q_k - (norm2_k+1 / norm2_k) Q_k-1, each over its norm.
template <class Number>
Polynomials<Number> user_polynomials(const Variable& variable,
                                     const Centring& from) {
  const Index degree = variable.degree();
  const bool raw = variable.alpha.empty();
  Centring to = {std::vector<Step>(degree), {}};
  std::vector<Number> pulls;
  for (Index k = 0; k < degree && !raw; ++k) {
    to.steps[k].shift = variable.alpha.at(k);
    pulls.emplace_back(extend(variable.norm2.at(k + 1)) /
                       extend(variable.norm2[k]));
  }
  Polynomials<Number> q = expand(from, to, degree, pulls);
  for (Index k = 1; k <= degree; ++k) {
    if (!std::isnormal(q[k][k].hi)) throw OutOfRange();
    if (raw) continue;
    const Number norm(square_root(extend(variable.norm2.at(k + 1))));
    for (Number& value : q[k]) value = value / norm;
  }
  return q;
}

// Given polynomials(column, cell), a column for each of them after Q_0.
template <class Number, class Make>
Coding<Number> numeric_coding(const Variable& variable, Make polynomials) {
  const Index degree = variable.degree();
  Coding<Number> coding(variable.pieces);
  for (Index j = 0; j < variable.numeric_columns(); ++j) {
    for (std::size_t cell = 0; cell < variable.centrings[j].size(); ++cell) {
      const Polynomials<Number> q = polynomials(j, cell);
      for (Index k = 1; k <= degree; ++k) {
        ColumnOf<Number>& column = coding[j * degree + k - 1].emplace_back();
        for (Index i = 0; i <= k; ++i) {
          append(column, i == 0 ? 0 : j * degree + i, q[k][i]);
        }
      }
    }
  }
  return coding;
}

template <class Number>
Coding<Number> user_coding(const Variable& variable, bool all_levels) {
  if (variable.kind != Variable::Kind::kFactor) {
    return numeric_coding<Number>(variable, [&](Index j, std::size_t cell) {
      return user_polynomials<Number>(variable, variable.centrings[j][cell]);
    });
  }
  Coding<Number> coding;
  if (all_levels || variable.contrast.size() == 0) {
    for (Index level = all_levels ? 0 : 1; level <= variable.pieces; ++level) {
      coding.push_back(
          {converted<Number>(indicator(level, variable.pieces + 1))});
    }
  } else {
    for (Index j = 0; j < variable.contrast.cols(); ++j) {
      coding.push_back({converted<Number>(by_level(variable.contrast.col(j)))});
    }
  }
  return coding;
}

// The pieces of variable v in `to`, in those of `from`.
Coding<Extended> translated(const Design& from, const Design& to, Index v,
                            const LevelPlaces& levels) {
  const Variable& variable = from.variables[v];
  if (variable.kind == Variable::Kind::kFactor) {
    Coding<Extended> coding(to.variables[v].pieces, ByCell<Extended>(1));
    for (Index level = 0; level < from.levels(v); ++level) {
      const Index place = levels.at(v).at(level);
      if (place > 0) coding.at(place - 1) = {indicator(level, from.levels(v))};
    }
    return coding;
  }
  const bool has_nodes = variable.has_nodes();
  const std::vector<Index> places = cell_places(from, to, v, levels);
  return numeric_coding<Extended>(variable, [&](Index j, std::size_t cell) {
    const Centring& own = variable.centrings[j][cell];
    const Centring& other = to.variables[v].centrings[j].at(places[cell]);
    // With too few nodes for its steps, a cell has pieces that are zero in all
    // its rows. Their scales are arbitrary, and interpolation leaves them out.
    const bool by_nodes =
        variable.has_newton_basis() || (has_nodes && own.nodes.size() < 2);
    return by_nodes ? interpolate(own, other, variable.degree())
                    : expand<Extended>(own, other, variable.degree());
  });
}

// The first variable's columns vary fastest.
template <class Number = Extended>
ColumnsOf<Number> term_columns(const Design& design, const Term& term) {
  std::map<Index, Coding<Number>> codings;
  std::vector<Product<Number>> products = {{}};
  for (const auto& [v, all_levels] : term) {
    codings[v] = user_coding<Number>(design.variables[v], all_levels);
    std::vector<Product<Number>> longer;
    for (const ByCell<Number>& column : codings[v]) {
      for (const Product<Number>& product : products) {
        longer.emplace_back(product).emplace(v, &column);
      }
    }
    products = std::move(longer);
  }
  ColumnsOf<Number> columns;
  for (const Product<Number>& product : products) {
    columns.push_back(multiply_out(design, product, Underflow::kRefuse));
  }
  return columns;
}

}  // namespace

template <class Number>
ColumnsOf<Number> model_columns(const Design& design, const Selection& which) {
  ColumnsOf<Number> columns;
  for (const Term& term : design.terms) {
    for (ColumnOf<Number>& column : term_columns<Number>(design, term)) {
      columns.push_back(std::move(column));
    }
  }
  if (!which) return columns;
  ColumnsOf<Number> some;
  for (const Index j : *which) some.push_back(columns.at(j));
  return some;
}

template SparseMatrix model_columns<Extended>(const Design&, const Selection&);
template ColumnsOf<Big> model_columns<Big>(const Design&, const Selection&);

SparseColumn response_column(const Design& design) {
  return term_columns(design, {{design.response, false}})[0];
}

SparseColumn target_column(const Design& design) {
  std::map<Index, Extended> sums;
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
                         const LevelPlaces& levels) {
  std::vector<Coding<Extended>> codings;
  for (Index v = 0; v < static_cast<Index>(from.variables.size()); ++v) {
    codings.push_back(translated(from, to, v, levels));
  }
  SparseMatrix columns;
  for (const Atom& atom : to.atoms()) {
    Product<Extended> product;
    for (const auto& [v, piece] : atom) product[v] = &codings[v][piece];
    columns.push_back(multiply_out(from, product, Underflow::kIgnore));
  }
  return columns;
}

}  // namespace likelm
