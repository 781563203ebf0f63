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
  double deviation;
};

std::vector<double> all_nodes(const std::vector<Centring>& cells) {
  std::vector<double> nodes;
  for (const Centring& cell : cells) {
    nodes.insert(nodes.end(), cell.nodes.begin(), cell.nodes.end());
  }
  return nodes;
}

// A column that is constant in the part loses its scale, which was arbitrary.
Location locate(Part& part, Index v, Index j, double weight_scale) {
  std::vector<Centring>& cells = part.design.variables[v].centrings[j];
  const auto sums = part.moments.sums.hi();
  const double weight = sums(0, 0) * (part.moments.weight_scale / weight_scale);
  if (const std::vector<double> nodes = all_nodes(cells); !nodes.empty()) {
    const auto [low, high] = std::minmax_element(nodes.begin(), nodes.end());
    return {weight, *low / 2.0 + *high / 2.0, *high / 2.0 - *low / 2.0};
  }
  auto& [shift, scale] = cells[0].steps[0];
  const Index atom = part.design.index_of({{v, j}});
  const double mean = sums(atom, 0) / sums(0, 0);
  const double square = sums(atom, atom) / sums(0, 0);
  if (square == 0.0) scale = 0.0;
  return {weight, shift + scale * mean,
          scale * std::sqrt(std::max(0.0, square - mean * mean))};
}

Location pooled(const Location& a, const Location& b) {
  const double weight = a.weight + b.weight;
  const double gap = b.centre - a.centre;
  const double a_root = std::sqrt(a.weight / weight);
  const double b_root = std::sqrt(b.weight / weight);
  // Some libraries' hypot() of three overflows.
  const double within = std::hypot(a_root * a.deviation, b_root * b.deviation);
  return {weight, a.centre + gap * (b.weight / weight),
          std::hypot(within, a_root * b_root * gap)};
}

Centring pooled_mean(std::vector<Part>& parts, Index v, Index j) {
  double weight_scale = 0.0;
  for (const Part& part : parts) {
    weight_scale = std::max(weight_scale, part.moments.weight_scale);
  }
  Location all = locate(parts[0], v, j, weight_scale);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    all = pooled(all, locate(parts[i], v, j, weight_scale));
  }
  return centring_at(all.centre, all.deviation);
}

void add_nodes(const Part& part, const Design& design, Index v, Index j,
               const AddValue& add) {
  const std::vector<Centring>& cells = part.design.variables[v].centrings[j];
  const std::vector<Index> places =
      cell_places(part.design, design, v, part.levels);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    for (const double node : cells[cell].nodes) add(places[cell], node);
  }
}

// For each variable, the factors that every part is centred within.
std::vector<std::set<Index>> shared_factors(const std::vector<Part>& parts) {
  std::vector<std::set<Index>> shared(parts[0].design.variables.size());
  for (std::size_t v = 0; v < shared.size(); ++v) {
    std::map<Index, std::size_t> counts;
    for (const Part& part : parts) {
      for (const Index factor : part.design.variables[v].within) {
        if (++counts[factor] == parts.size()) shared[v].insert(factor);
      }
    }
  }
  return shared;
}

// A variable keeps nodes if it has them in every part.
void centre_on(std::vector<Part>& parts, Design& design) {
  choose_cells(design, shared_factors(parts), kMostAtoms);
  const std::vector<std::set<Index>> others = partners(design);
  for (Index v = 0; v < static_cast<Index>(others.size()); ++v) {
    if (!design.has({{v, 0}})) continue;
    const bool has_nodes = std::all_of(
        parts.begin(), parts.end(),
        [v](const Part& part) { return part.design.variables[v].has_nodes(); });
    for (Index j = 0; j < design.variables[v].numeric_columns(); ++j) {
      if (!has_nodes) {
        design.variables[v].centrings[j] = {pooled_mean(parts, v, j)};
        continue;
      }
      centre_on_nodes(design, v, j, others[v], [&](const AddValue& add) {
        for (const Part& part : parts) add_nodes(part, design, v, j, add);
      });
    }
  }
}

}  // namespace

Moments merge(std::vector<Part> parts, Design& design, const Context& context) {
  parts.erase(std::remove_if(
                  parts.begin(), parts.end(),
                  [](const Part& part) { return part.moments.count == 0.0; }),
              parts.end());
  if (!parts.empty()) centre_on(parts, design);
  Moments total{ExtendedMatrix(design.size(), design.size())};
  for (Part& part : parts) {
    // New atoms are Z T, so their moments are T' (Z' A Z) T.
    const SparseMatrix change = translation(part.design, design, part.levels);
    ExtendedMatrix& sums = part.moments.sums;
    sums =
        product(product(sums, change, context).transposed(), change, context);
    total += part.moments;
  }
  if (!total.finite()) throw OutOfRange();
  return total;
}

}  // namespace likelm
