#include "core/solve/nested.h"

#include <algorithm>

namespace likelm {
namespace {

constexpr double kMostNestedInflation = 1e25;
// With fewer levels, such an inflation has another cause.
constexpr Index kLeastNestedLevels = 20;

// Treatment, sum and Helmert contrasts are whole numbers, and cancel exactly.
bool has_rounded_contrasts(const Variable& variable) {
  const double* first = variable.contrast.data();
  return variable.contrast.rows() >= kLeastNestedLevels &&
         std::any_of(first, first + variable.contrast.size(),
                     [](double x) { return x != std::floor(x); });
}

bool nests_polynomials(const Design& design, const Term& term) {
  return term.size() > 1 &&
         std::any_of(term.begin(), term.end(), [&design](const Use& use) {
           return !use.all_levels &&
                  has_rounded_contrasts(design.variables[use.variable]);
         });
}

}  // namespace

void check_nested(const Design& design, const Factor& factor) {
  if (design.saved_format > 0 || factor.inflation <= kMostNestedInflation) {
    return;
  }
  for (const Term& term : design.terms) {
    if (nests_polynomials(design, term)) throw NestedPolynomials();
  }
}

}  // namespace likelm
