// Bindings for robust covariances.
#include "core/model/robust.h"

#include "convert.h"

using namespace likelm;
using namespace likelm::r;

namespace {

Clusters to_clusters(SEXP labels, Index count) {
  const Source source = to_source(labels);
  if (Rf_xlength(labels) != count || (source.absent() && count > 0)) {
    throw std::invalid_argument("the clusters are not those of the rows");
  }
  return find_clusters(source, count);
}

}  // namespace

// Numbers the pairs of numbers in `a` and `b`, from 0.
// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_number_pairs(SEXP a, SEXP b) {
  const Index count = Rf_xlength(a);
  return intersect(to_clusters(a, count), to_clusters(b, count)).of;
}

// The weights of `rows` are the squared pulls.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_row_meat(const Rcpp::List& design, const Rcpp::List& rows,
                        const Rcpp::List& root, bool extended) {
  const Design model = to_design(design);
  return from_extended(row_meat(
      Layout(model), to_data(rows, model), to_map(root),
      extended ? Precision::kExtended : Precision::kPlain, current_context()));
}

// The `meat` for one or two vectors of `labels`, and their `counts` of
// clusters. The weights of `rows` are the pulls.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_cluster_meat(const Rcpp::List& design, const Rcpp::List& rows,
                            const Rcpp::List& root, const Rcpp::List& labels) {
  const Design model = to_design(design);
  const Data data = to_data(rows, model);
  std::vector<Clusters> ways;
  std::vector<int> counts;
  for (SEXP each : labels) {
    ways.push_back(to_clusters(each, data.count));
    counts.push_back(static_cast<int>(ways.back().count));
  }
  if (ways.size() == 2) ways.push_back(intersect(ways[0], ways[1]));
  const ExtendedMatrix meat =
      cluster_meat(Layout(model), data, to_map(root), ways, current_context());
  return List::create(Named("meat") = from_extended(meat),
                      Named("counts") = counts);
}
