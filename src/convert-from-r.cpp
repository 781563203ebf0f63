#include <cstring>

#include "convert.h"

namespace likelm::r {
namespace {

// NULL for a field that is not there, as in R.
SEXP field(SEXP list, const char* name) {
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(names); ++i) {
    if (std::strcmp(CHAR(STRING_ELT(names, i)), name) == 0) {
      return VECTOR_ELT(list, i);
    }
  }
  return R_NilValue;
}

template <class T>
T get(SEXP list, const char* name) {
  return Rcpp::as<T>(field(list, name));
}

template <class T>
std::vector<T> to_vector(SEXP values) {
  return Rf_isNull(values) ? std::vector<T>()
                           : Rcpp::as<std::vector<T>>(values);
}

void require(bool condition) {
  if (!condition) throw std::invalid_argument("its parts do not fit together");
}

Precision precision_of(SEXP matrix) {
  return Rf_isNull(field(matrix, "lo")) ? Precision::kPlain : Precision::kWide;
}

Variable to_variable(SEXP from) {
  const auto kind = get<std::string>(from, "kind");
  Variable variable{};
  variable.kind = kind == "factor"       ? Variable::Kind::kFactor
                  : kind == "polynomial" ? Variable::Kind::kPolynomial
                                         : Variable::Kind::kNumeric;
  variable.pieces = get<int>(from, "pieces");
  variable.uncentre();
  variable.alpha = to_vector<double>(field(from, "alpha"));
  variable.norm2 = to_vector<double>(field(from, "norm2"));
  SEXP contrast = field(from, "contrast");
  if (!Rf_isNull(contrast)) variable.contrast = to_matrix(contrast);
  return variable;
}

SparseMatrix to_sparse(SEXP from, Index height) {
  const auto sizes = to_vector<int>(field(from, "sizes"));
  const auto rows = to_vector<int>(field(from, "rows"));
  const auto hi = to_vector<double>(field(from, "hi"));
  const auto lo = to_vector<double>(field(from, "lo"));
  SparseMatrix matrix(sizes.size());
  for (std::size_t j = 0, at = 0; j < sizes.size(); ++j) {
    for (int i = 0; i < sizes[j]; ++i, ++at) {
      require(rows.at(at) >= 0 && rows[at] < height);
      matrix[j].push_back({rows[at], {hi.at(at), lo.at(at)}});
    }
  }
  return matrix;
}

// Reads what from_scaling() wrote. With `shift` and `scale` alone, each column
// has one cell and one step.
void set_scaling(Design& design, SEXP scaling) {
  const auto shift = to_vector<double>(field(scaling, "shift"));
  const auto scale = to_vector<double>(field(scaling, "scale"));
  const auto within = to_vector<std::vector<int>>(field(scaling, "within"));
  const auto steps = to_vector<int>(field(scaling, "steps"));
  const auto nodes = to_vector<std::vector<double>>(field(scaling, "nodes"));
  const auto count = static_cast<Index>(design.variables.size());
  std::size_t step = 0;
  std::size_t centring = 0;
  for (Index v = 0; v < count; ++v) {
    Variable& variable = design.variables[v];
    if (!within.empty()) {
      variable.within.assign(within.at(v).begin(), within[v].end());
    }
    for (const Index f : variable.within) require(f >= 0 && f < count);
    for (std::vector<Centring>& cells : variable.centrings) {
      cells.assign(design.cells(v), {});
      for (Centring& cell : cells) {
        cell.steps.resize(steps.empty() ? 1 : std::max(steps.at(v), 1));
        for (Step& each : cell.steps) {
          each = {shift.at(step), scale.at(step)};
          ++step;
        }
        if (!nodes.empty()) cell.nodes = nodes.at(centring++);
      }
    }
  }
  require(step == shift.size());
  if (!within.empty()) design.list_atoms();
}

}  // namespace

Design to_design(const List& design) {
  Design found = to_unscaled_design(design);
  set_scaling(found, field(design, "scaling"));
  return found;
}

Design to_unscaled_design(const List& design) {
  std::vector<Variable> variables;
  for (SEXP each : get<List>(design, "variables")) {
    variables.push_back(to_variable(each));
  }
  std::vector<Term> terms(get<bool>(design, "intercept") ? 1 : 0);
  const auto pattern = get<Rcpp::IntegerMatrix>(design, "pattern");
  for (int t = 0; t < pattern.ncol(); ++t) {
    Term& term = terms.emplace_back();
    for (int v = 0; v < pattern.nrow(); ++v) {
      if (pattern(v, t) > 0) term.push_back({v, pattern(v, t) == 2});
    }
  }
  return {std::move(variables), std::move(terms),
          get<int>(design, "response") - 1,
          to_indices(field(design, "offsets"))};
}

Source to_source(SEXP values) {
  Source source;
  if (TYPEOF(values) == REALSXP) source.reals = REAL_RO(values);
  if (TYPEOF(values) == INTSXP) source.integers = INTEGER_RO(values);
  if (TYPEOF(values) == LGLSXP) source.integers = LOGICAL_RO(values);
  return source;
}

std::vector<Values> to_values(const List& columns, Index height) {
  std::vector<Values> values;
  for (SEXP column : columns) {
    const Source source = to_source(column);
    const Index size = source.absent() || height == 0 ? 0 : Rf_xlength(column);
    values.push_back({source, size - size % std::max<Index>(height, 1)});
  }
  return values;
}

Data to_data(const List& rows, const Design& design) {
  Data data;
  data.height = get<int>(rows, "height");
  SEXP used = field(rows, "used");
  data.count = Rf_isNull(used) ? data.height : Rf_xlength(used);
  data.rows = to_source(used).integers;
  if (!Rf_isNull(used) && data.count > 0) {
    require(data.rows != nullptr);
    const Eigen::Map<const Eigen::ArrayXi> numbers(data.rows, data.count);
    require(numbers.minCoeff() >= 1 && numbers.maxCoeff() <= data.height);
  }
  SEXP weights = field(rows, "weights");
  data.weights = to_source(weights);
  require(data.weights.absent() || Rf_xlength(weights) == data.height);
  const auto values = get<List>(rows, "values");
  const auto slots = get<List>(rows, "slots");
  require(values.size() == static_cast<Index>(design.variables.size()));
  for (R_xlen_t v = 0; v < values.size(); ++v) {
    const Index columns =
        std::max<Index>(design.variables[v].numeric_columns(), 1);
    Source& source = data.sources.emplace_back(to_source(values[v]));
    require(source.absent() || Rf_xlength(values[v]) == data.height * columns);
    source.levels = to_vector<int>(slots.at(v));
  }
  return data;
}

Eigen::Map<const Eigen::MatrixXd> to_matrix(SEXP values) {
  require(TYPEOF(values) == REALSXP);
  return {REAL_RO(values), Rf_nrows(values), Rf_ncols(values)};
}

WideMatrix to_wide(SEXP matrix) {
  if (TYPEOF(matrix) != VECSXP) return WideMatrix(to_matrix(matrix));
  WideMatrix wide(to_matrix(field(matrix, "hi")));
  if (precision_of(matrix) == Precision::kWide) {
    const auto lo = to_matrix(field(matrix, "lo"));
    require(lo.rows() == wide.rows() && lo.cols() == wide.cols());
    wide.lo() = lo;
  }
  return wide;
}

Map to_map(const List& map) { return {to_wide(map), precision_of(map)}; }

Moments to_moments(const List& moments) {
  SEXP sums = field(moments, "sums");
  return {to_wide(sums), precision_of(sums), get<double>(moments, "count"),
          widen(get<double>(moments, "log_weight")),
          get<double>(moments, "weight_scale")};
}

Factor to_factor(const List& factor) {
  SEXP upper = field(factor, "upper");
  const auto tolerance = to_matrix(field(factor, "tolerance"));
  const Index size = tolerance.size();
  const int atoms = get<int>(factor, "atoms");
  Factor found = {{to_sparse(field(factor, "working"), atoms),
                   to_sparse(field(factor, "change"), size)},
                  to_wide(upper),
                  tolerance.col(0),
                  to_wide(field(factor, "solution")),
                  atoms,
                  precision_of(upper),
                  get<double>(factor, "inflation")};
  const auto& [working, change] = found.basis;
  require(found.upper.rows() == size && found.upper.cols() == size &&
          found.solution.rows() == size - 2 && found.solution.cols() == 1 &&
          static_cast<Index>(working.size()) == size &&
          change.size() == working.size());
  for (const SparseColumn& column : change) require(!column.empty());
  return found;
}

std::vector<Index> to_indices(SEXP indices) {
  std::vector<Index> result;
  for (const int index : to_vector<int>(indices)) result.push_back(index - 1);
  return result;
}

Selection to_selection(SEXP which) {
  return Rf_isNull(which) ? Selection() : to_indices(which);
}

}  // namespace likelm::r
