#include "core/moments/merge.h"

#include <algorithm>

#include "core/design/coding.h"
#include "core/design/scaling.h"

namespace likelm {
namespace {

// Where a part's rows lie in one column.
struct Location {
  double weight;
  double centre;
  double spread;
};

// A column that is constant in the part loses its scale, which was arbitrary.
Location locate(Part& part, Index v, Index j, double weight_scale) {
  Variable& variable = part.design.variables[v];
  const Index atom = part.design.index_of({{v, j}});
  const auto sums = part.moments.sums.hi();
  const double mean = sums(atom, 0) / sums(0, 0);
  const double square = sums(atom, atom) / sums(0, 0);
  if (square == 0.0) variable.scale[j] = 0.0;
  return {sums(0, 0) * (part.moments.weight_scale / weight_scale),
          variable.shift[j] + variable.scale[j] * mean,
          variable.scale[j] * std::sqrt(std::max(0.0, square - mean * mean))};
}

Location pooled(const Location& a, const Location& b) {
  const double weight = a.weight + b.weight;
  const double gap = b.centre - a.centre;
  const double a_root = std::sqrt(a.weight / weight);
  const double b_root = std::sqrt(b.weight / weight);
  // Some libraries' hypot() of three overflows.
  const double within = std::hypot(a_root * a.spread, b_root * b.spread);
  return {weight, a.centre + gap * (b.weight / weight),
          std::hypot(within, a_root * b_root * gap)};
}

// Drops what wide precision could not hold beside the union's scale. Powers and
// products of it might underflow.
void drop_negligible(Variable& part, const Variable& all, Index j) {
  const double least = all.scale[j] * 0x1p-110;
  if (part.scale[j] < least) part.scale[j] = 0.0;
  if (std::abs(part.shift[j] - all.shift[j]) < least) {
    part.shift[j] = all.shift[j];
  }
}

void centre_on(std::vector<Part>& parts, Design& design) {
  double weight_scale = 0.0;
  for (const Part& part : parts) {
    weight_scale = std::max(weight_scale, part.moments.weight_scale);
  }
  for (Index v = 0; v < static_cast<Index>(design.variables.size()); ++v) {
    for (Index j = 0; j < design.variables[v].numeric_columns(); ++j) {
      Location all = locate(parts[0], v, j, weight_scale);
      for (std::size_t i = 1; i < parts.size(); ++i) {
        all = pooled(all, locate(parts[i], v, j, weight_scale));
      }
      set_scaling(design.variables[v], j, all.centre, all.spread);
      for (Part& part : parts) {
        drop_negligible(part.design.variables[v], design.variables[v], j);
      }
    }
  }
}

}  // namespace

Moments merge(std::vector<Part> parts, Design& design, const Context& context) {
  parts.erase(std::remove_if(
                  parts.begin(), parts.end(),
                  [](const Part& part) { return part.moments.count == 0.0; }),
              parts.end());
  Moments total{WideMatrix(design.size(), design.size())};
  if (parts.empty()) return total;
  centre_on(parts, design);
  for (Part& part : parts) {
    // New atoms are A T, so their moments are T' (A' W A) T.
    const SparseMatrix change = translation(part.design, design, part.levels);
    WideMatrix& sums = part.moments.sums;
    sums =
        product(product(sums, change, context).transposed(), change, context);
    total += part.moments;
  }
  if (!total.finite()) throw OutOfRange();
  return total;
}

}  // namespace likelm
