#include "core/solve/pivots.h"

#include <algorithm>
#include <numeric>

namespace likelm {

// A Cholesky factor L L' of the working columns' moments, made only for the
// order of its pivots.
std::vector<Index> pivoted_order(const Factor& factor, const Moments& moments,
                                 Index first, const Context& context) {
  const SparseMatrix& working = factor.basis.working;
  const Index size = factor.columns();
  ExtendedMatrix products = product(moments.sums, working, context);
  products *= moments.weight_scale;
  std::vector<Extended> squares(size);  // of what is left of each column
  for (Index j = 0; j < size; ++j) squares[j] = dot(working[j], products, j);
  const auto share = [&](Index j) {
    return squares[j].hi > 0.0 ? std::sqrt(squares[j].hi) / factor.sizes[j]
                               : 0.0;
  };

  std::vector<Index> order(size);
  std::iota(order.begin(), order.end(), 0);
  ExtendedMatrix lower(size, size);
  for (Index k = 0; k < size; ++k) {
    if (k >= first) {
      const auto next = std::max_element(
          order.begin() + k, order.end(),
          [&](Index a, Index b) { return share(a) < share(b); });
      std::rotate(order.begin() + k, next, next + 1);
    }
    const Index pivot = order[k];
    if (!(share(pivot) > kAliasing)) continue;
    SparseColumn row;
    for (Index i = 0; i < k; ++i) row.push_back({i, lower(pivot, i)});
    for (Index j = 0; j < size; ++j) {
      lower.set(j, k, dot(working[j], products, pivot));
    }
    add_columns(lower, row, extend(-1.0), size, lower, k, context);
    const Extended norm = square_root(squares[pivot]);
    for (Index j = 0; j < size; ++j) {
      lower.set(j, k, lower(j, k) / norm);
      squares[j] = squares[j] - lower(j, k) * lower(j, k);
    }
    context.poll(static_cast<double>(k) / static_cast<double>(size));
  }
  return order;
}

}  // namespace likelm
