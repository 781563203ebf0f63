#include "convert.h"
#include "core/solve/estimates.h"

namespace likelm::r {

List from_sparse(const SparseMatrix& matrix) {
  std::vector<int> sizes;
  std::vector<int> rows;
  std::vector<double> hi;
  std::vector<double> lo;
  for (const SparseColumn& column : matrix) {
    sizes.push_back(static_cast<int>(column.size()));
    for (const Entry& entry : column) {
      rows.push_back(static_cast<int>(entry.row));
      hi.push_back(entry.value.hi);
      lo.push_back(entry.value.lo);
    }
  }
  return List::create(Named("sizes") = sizes, Named("rows") = rows,
                      Named("hi") = hi, Named("lo") = lo);
}

Rcpp::NumericVector new_vector(Index size) {
  // Protected so that, should R run out of memory, C++ still unwinds.
  Rcpp::NumericVector values =
      Rcpp::unwindProtect([size] { return Rf_allocVector(REALSXP, size); });
  prefer_huge_pages(values.begin(), size * sizeof(double));
  return values;
}

Rcpp::NumericVector new_matrix(Index rows, Index cols) {
  Rcpp::NumericVector values = new_vector(rows * cols);
  values.attr("dim") = Rcpp::IntegerVector::create(static_cast<int>(rows),
                                                   static_cast<int>(cols));
  return values;
}

Rcpp::NumericVector from_vector(
    const Eigen::Ref<const Eigen::VectorXd>& values) {
  return {values.data(), values.data() + values.size()};
}

Rcpp::NumericMatrix from_matrix(
    const Eigen::Ref<const Eigen::MatrixXd>& values) {
  Rcpp::NumericVector matrix = new_matrix(values.rows(), values.cols());
  Eigen::Map<Eigen::MatrixXd>(matrix.begin(), values.rows(), values.cols()) =
      values;
  return {static_cast<SEXP>(matrix)};
}

List from_extended(const ExtendedMatrix& matrix, Precision precision) {
  if (precision == Precision::kPlain) {
    return List::create(Named("hi") = from_matrix(matrix.hi()));
  }
  return List::create(Named("hi") = from_matrix(matrix.hi()),
                      Named("lo") = from_matrix(matrix.lo()));
}

Rcpp::NumericVector from_checksums(
    const std::vector<std::uint64_t>& checksums) {
  constexpr std::uint64_t kPrime = (std::uint64_t{1} << 53U) - 111;
  return {checksums.begin(), checksums.end(), [](std::uint64_t checksum) {
            return static_cast<double>(checksum % kPrime);
          }};
}

List from_map(const Map& map) {
  return from_extended(map.values, map.precision);
}

List from_scaling(const Design& design) {
  std::vector<double> shift;
  std::vector<double> scale;
  std::vector<std::vector<int>> within;  // by variable, as are `steps`
  std::vector<int> steps;
  std::vector<std::vector<double>> nodes;  // by column and cell
  for (const Variable& variable : design.variables) {
    within.emplace_back(variable.within.begin(), variable.within.end());
    steps.push_back(
        variable.has_newton_basis() ? static_cast<int>(variable.pieces) : 1);
    for (const std::vector<Centring>& cells : variable.centrings) {
      for (const Centring& cell : cells) {
        for (const Step& step : cell.steps) {
          shift.push_back(step.shift);
          scale.push_back(step.scale);
        }
        nodes.push_back(cell.nodes);
      }
    }
  }
  return List::create(Named("shift") = shift, Named("scale") = scale,
                      Named("within") = within, Named("steps") = steps,
                      Named("nodes") = nodes);
}

List from_moments(const Moments& moments) {
  return List::create(
      Named("sums") = from_extended(moments.sums, moments.precision),
      Named("count") = moments.count,
      Named("log_weight") = moments.log_weight.hi,
      Named("weight_scale") = moments.weight_scale);
}

List from_factor(const Factor& factor) {
  return List::create(
      Named("working") = from_sparse(factor.basis.working),
      Named("change") = from_sparse(factor.basis.change),
      Named("to_user") = from_sparse(factor.to_user),
      Named("upper") = from_extended(factor.upper, factor.precision),
      Named("tolerance") = from_vector(factor.tolerance),
      Named("sizes") = from_vector(factor.sizes),
      Named("atoms") = static_cast<int>(factor.atoms),
      Named("inflation") = factor.inflation);
}

namespace {

// NULL if no column is aliased. Atoms `within` groups are not exclusive.
Rcpp::RObject from_trimmed(const Design& design, const Factor& whole,
                           bool within, const Context& context) {
  if (static_cast<Index>(whole.kept().size()) == whole.columns()) return {};
  auto [factor, relations] = trim(whole, context);
  if (!within) relations = merge_exclusive(design, std::move(relations));
  const List trimmed =
      List::create(Named("factor") = from_factor(factor),
                   Named("relations") = from_sparse(relations));
  return {static_cast<SEXP>(trimmed)};
}

}  // namespace

List from_solution(const Design& design, const LeastSquares& solved,
                   const Context& context, bool within) {
  const Factor& factor = solved.factor;
  const Estimates found = estimate(solved, context);
  Rcpp::LogicalVector aliased(factor.columns());
  for (Index j = 0; j < factor.columns(); ++j) {
    aliased[j] = factor.aliased(j) ? 1 : 0;
  }
  return List::create(
      Named("coef") = from_vector(found.coef.hi()), Named("aliased") = aliased,
      Named("effects") = from_vector(found.effects.hi()),
      Named("residual_norm") = found.residual_norm,
      Named("explained_norm") = found.explained_norm,
      Named("centred") = found.centred,
      Named("mean_map") = from_map(mean_map(design, factor, solved.response)),
      Named("factor") = from_factor(factor),
      Named("trimmed") = from_trimmed(design, factor, within, context),
      Named("precise") =
          List::create(Named("coef") = from_extended(found.coef),
                       Named("effects") = from_extended(found.effects)));
}

}  // namespace likelm::r
