#include "core/design/centring.h"

#include <Eigen/Core>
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
  Eigen::Map<Eigen::ArrayXd> values(nodes.data(),
                                    static_cast<Index>(nodes.size()));
  Eigen::ArrayXd pieces = Eigen::ArrayXd::Ones(values.size());
  Index best = 0;
  values.abs().minCoeff(&best);
  std::swap(values[0], values[best]);
  steps.clear();
  for (Index k = 1; k < values.size() && k <= degree; ++k) {
    pieces *= values - values[k - 1];
    const double scale = power_below(pieces.abs().maxCoeff(&best));
    steps.push_back({values[k - 1], scale});
    pieces /= scale;
    best = std::max(best, k);
    std::swap(values[k], values[best]);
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
