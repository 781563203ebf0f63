#include "core/design/centring.h"

#include <cmath>

namespace likelm {
namespace {

// Pieces are below 2 at the nodes. The margin makes new nodes rare, even in
// sorted rows.
constexpr double kMostPiece = 4.0;

bool stands_for(const Centring& centring, double x, Index degree) {
  const auto& [steps, nodes] = centring;
  if (static_cast<Index>(nodes.size()) <= degree) {
    return std::find(nodes.begin(), nodes.end(), x) != nodes.end();
  }
  double piece = 1.0;
  for (const auto& [shift, scale] : steps) {
    piece *= (x - shift) / scale;
    if (std::abs(piece) > kMostPiece) return false;
  }
  return 2.0 * std::abs(x) >= std::abs(nodes[0]);
}

}  // namespace

void Centring::add(double x, Index degree) {
  if (stands_for(*this, x, degree)) return;
  nodes.push_back(x);
  const auto count = static_cast<Index>(nodes.size());
  const auto is_smaller = [](double a, double b) {
    return std::abs(a) < std::abs(b);
  };
  std::vector<double> pieces(count, 1.0);
  std::swap(nodes[0],
            *std::min_element(nodes.begin(), nodes.end(), is_smaller));
  steps.clear();
  for (Index k = 1; k < count && k <= degree; ++k) {
    for (Index i = 0; i < count; ++i) pieces[i] *= nodes[i] - nodes[k - 1];
    const auto most =
        std::max_element(pieces.begin(), pieces.end(), is_smaller);
    const double scale = power_below(std::abs(*most));
    steps.push_back({nodes[k - 1], scale});
    for (double& piece : pieces) piece /= scale;
    const Index best = std::max<Index>(most - pieces.begin(), k);
    std::swap(nodes[k], nodes[best]);
    std::swap(pieces[k], pieces[best]);
  }
  nodes.resize(steps.size() + 1);
}

double power_below(double x) {
  constexpr int kLargest = 1000;
  if (x == 0.0) return 1.0;
  return std::ldexp(1.0, std::clamp(std::ilogb(x), -kLargest, kLargest));
}

}  // namespace likelm
