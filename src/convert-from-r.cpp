#include <algorithm>
#include <string_view>

#include "convert.h"

namespace likelm::r {
namespace {

// A null pointer if there is none.
SEXP find_field(SEXP list, std::string_view name) {
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  if (TYPEOF(list) != VECSXP || Rf_isNull(names)) return nullptr;
  const SEXP* each = STRING_PTR_RO(names);
  for (R_xlen_t i = 0, count = XLENGTH(names); i < count; ++i) {
    if (CHAR(each[i]) == name) return VECTOR_ELT(list, i);
  }
  return nullptr;
}

// So that a misspelt field cannot pass for one that is left out.
void allow_only(SEXP list, std::initializer_list<std::string_view> known) {
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(names); ++i) {
    const std::string name = CHAR(STRING_ELT(names, i));
    if (std::find(known.begin(), known.end(), name) == known.end()) {
      throw std::invalid_argument("it has the unknown field `" + name + "`");
    }
  }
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
  return Rf_isNull(optional_field(matrix, "lo")) ? Precision::kPlain
                                                 : Precision::kExtended;
}

Variable to_variable(SEXP from) {
  allow_only(from, {"kind", "pieces", "alpha", "norm2", "contrast", "raw",
                    "columns", "levels", "ordered", "own_contrasts"});
  const auto kind = get<std::string>(from, "kind");
  Variable variable{};
  variable.kind = kind == "factor"       ? Variable::Kind::kFactor
                  : kind == "polynomial" ? Variable::Kind::kPolynomial
                                         : Variable::Kind::kNumeric;
  variable.pieces = get<int>(from, "pieces");
  variable.uncentre();
  variable.alpha = to_vector<double>(optional_field(from, "alpha"));
  variable.norm2 = to_vector<double>(optional_field(from, "norm2"));
  SEXP contrast = optional_field(from, "contrast");
  if (!Rf_isNull(contrast)) variable.contrast = to_matrix(contrast);
  return variable;
}

// Reads what from_scaling() wrote. With `shift` and `scale` alone, each column
// has one cell and one step.
void set_scaling(Design& design, SEXP scaling) {
  allow_only(scaling, {"shift", "scale", "within", "steps", "nodes"});
  const auto shift = to_vector<double>(field(scaling, "shift"));
  const auto scale = to_vector<double>(field(scaling, "scale"));
  const auto within =
      to_vector<std::vector<int>>(optional_field(scaling, "within"));
  const auto steps = to_vector<int>(optional_field(scaling, "steps"));
  const auto nodes =
      to_vector<std::vector<double>>(optional_field(scaling, "nodes"));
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

SEXP field(SEXP list, const char* name) {
  if (SEXP found = find_field(list, name)) return found;
  throw std::invalid_argument("it has no field `" + std::string(name) + "`");
}

SEXP optional_field(SEXP list, const char* name) {
  SEXP found = find_field(list, name);
  return found == nullptr ? R_NilValue : found;
}

Design to_design(const List& design) {
  Design found = to_unscaled_design(design);
  set_scaling(found, field(design, "scaling"));
  return found;
}

Design to_unscaled_design(const List& design) {
  allow_only(design,
             {"variables", "pattern", "intercept", "response", "offsets",
              "scaling", "names", "assign", "contrasts", "products", "keys"});
  std::vector<Variable> variables;
  for (SEXP each : get<List>(design, "variables")) {
    variables.push_back(to_variable(each));
  }
  const auto count = static_cast<Index>(variables.size());
  SEXP products = optional_field(design, "products");
  require(Rf_isNewList(products));
  for (R_xlen_t i = 0; i < Rf_xlength(products); ++i) {
    Variable product{};
    product.kind = Variable::Kind::kNumeric;
    product.pieces = 1;
    product.uncentre();
    product.parts = to_indices(VECTOR_ELT(products, i));
    for (const Index v : product.parts) {
      require(v >= 0 && v < count && variables[v].numeric_columns() == 1);
    }
    variables.push_back(std::move(product));
  }
  return {std::move(variables), to_terms(design),
          get<int>(design, "response") - 1,
          to_indices(optional_field(design, "offsets"))};
}

std::vector<Term> to_terms(const List& design) {
  std::vector<Term> terms(get<bool>(design, "intercept") ? 1 : 0);
  const auto pattern = get<Rcpp::IntegerMatrix>(design, "pattern");
  const int* use = pattern.begin();
  for (int t = 0, height = pattern.nrow(); t < pattern.ncol(); ++t) {
    Term& term = terms.emplace_back();
    for (int v = 0; v < height; ++v, ++use) {
      if (*use > 0) term.push_back({v, *use == 2});
    }
  }
  return terms;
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

Data to_rows_in_use(SEXP used, Index height) {
  Data data;
  data.height = height;
  data.count = Rf_isNull(used) ? data.height : Rf_xlength(used);
  data.rows = to_source(used).integers;
  if (!Rf_isNull(used) && data.count > 0) {
    require(data.rows != nullptr);
    const Eigen::Map<const Eigen::ArrayXi> numbers(data.rows, data.count);
    require(numbers.minCoeff() >= 1 && numbers.maxCoeff() <= data.height);
  }
  return data;
}

Data to_data(const List& rows, const Design& design) {
  Data data = to_rows_in_use(field(rows, "used"), get<int>(rows, "height"));
  SEXP weights = field(rows, "weights");
  data.weights = to_source(weights);
  require(data.weights.absent() || Rf_xlength(weights) == data.height);
  const auto values = get<List>(rows, "values");
  const auto slots = get<List>(rows, "slots");
  require(values.size() <= static_cast<Index>(design.variables.size()));
  for (R_xlen_t v = 0; v < values.size(); ++v) {
    const Index columns =
        std::max<Index>(design.variables[v].numeric_columns(), 1);
    Source& source = data.sources.emplace_back(to_source(values[v]));
    require(source.absent() || Rf_xlength(values[v]) == data.height * columns);
    if (slots.size() > 0) source.levels = to_vector<int>(slots.at(v));
  }
  for (std::size_t v = values.size(); v < design.variables.size(); ++v) {
    Source product;
    for (const Index part : design.variables[v].parts) {
      product.parts.push_back(data.sources.at(part));
    }
    require(!product.parts.empty());
    if (std::any_of(product.parts.begin(), product.parts.end(),
                    [](const Source& part) { return part.absent(); })) {
      product = {};
    }
    data.sources.push_back(std::move(product));
  }
  return data;
}

Groups to_groups(const List& groups, const Data& data) {
  SEXP of = field(groups, "of");
  const Groups found = {to_source(of).integers, get<int>(groups, "count")};
  require(found.of != nullptr && Rf_xlength(of) == data.height);
  const Eigen::Map<const Eigen::ArrayXi> codes(found.of, data.height);
  require(data.height == 0 ||
          (codes.minCoeff() >= 0 && codes.maxCoeff() < found.count));
  return found;
}

Eigen::Map<const Eigen::MatrixXd> to_matrix(SEXP values) {
  require(TYPEOF(values) == REALSXP);
  return {REAL_RO(values), Rf_nrows(values), Rf_ncols(values)};
}

ExtendedMatrix to_extended(SEXP matrix) {
  if (TYPEOF(matrix) != VECSXP) return ExtendedMatrix(to_matrix(matrix));
  allow_only(matrix, {"hi", "lo"});
  ExtendedMatrix extended(to_matrix(field(matrix, "hi")));
  if (precision_of(matrix) == Precision::kExtended) {
    const auto lo = to_matrix(field(matrix, "lo"));
    require(lo.rows() == extended.rows() && lo.cols() == extended.cols());
    extended.lo() = lo;
  }
  return extended;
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

Map to_map(const List& map) { return {to_extended(map), precision_of(map)}; }

Moments to_moments(const List& moments) {
  SEXP sums = field(moments, "sums");
  return {to_extended(sums), precision_of(sums), get<double>(moments, "count"),
          extend(get<double>(moments, "log_weight")),
          get<double>(moments, "weight_scale")};
}

Factor to_factor(const List& factor) {
  SEXP upper = field(factor, "upper");
  const auto tolerance = to_matrix(field(factor, "tolerance"));
  const Index size = tolerance.size();
  const int atoms = get<int>(factor, "atoms");
  Factor found = {{to_sparse(field(factor, "working"), atoms),
                   to_sparse(field(factor, "change"), size)},
                  to_extended(upper),
                  to_matrix(field(factor, "sizes")).col(0),
                  tolerance.col(0),
                  atoms,
                  precision_of(upper),
                  get<double>(factor, "inflation"),
                  to_sparse(field(factor, "to_user"), size)};
  const auto& [working, change] = found.basis;
  require(found.upper.rows() == size && found.upper.cols() == size &&
          found.sizes.size() == size &&
          static_cast<Index>(working.size()) == size &&
          change.size() == working.size() &&
          (found.to_user.empty() || found.to_user.size() == working.size()));
  for (const SparseColumn& column : change) require(!column.empty());
  return found;
}

ExtendedMatrix to_effects(SEXP effects, const Factor& factor) {
  ExtendedMatrix found = to_extended(effects);
  require(found.rows() == factor.columns() && found.cols() == 1);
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
