#include "core/noise/autoregression.h"

#include <cmath>

#include "core/base/dense.h"

namespace likelm {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// A function of phi, with its first two derivatives.
struct Jet {
  double value;
  VectorXd slope;
  MatrixXd curvature;
};

Jet constant(double value, Index order) {
  return {value, VectorXd::Zero(order), MatrixXd::Zero(order, order)};
}

// a + factor b
Jet add(Jet a, double factor, const Jet& b) {
  a.value += factor * b.value;
  add_scaled(factor, b.slope, a.slope);
  add_scaled(factor, b.curvature, a.curvature);
  return a;
}

Jet operator*(const Jet& a, const Jet& b) {
  const Index order = a.slope.size();
  Jet found = add(add(constant(0.0, order), a.value, b), b.value, a);
  found.value = a.value * b.value;
  add_outer(1.0, a.slope, b.slope, found.curvature);
  add_outer(1.0, b.slope, a.slope, found.curvature);
  return found;
}

Jet power(const Jet& a, double exponent) {
  const double value = std::pow(a.value, exponent);
  const double first = exponent * value / a.value;
  const double second = (exponent - 1.0) * first / a.value;
  Jet found = add(constant(0.0, a.slope.size()), first, a);
  found.value = value;
  add_outer(second, a.slope, a.slope, found.curvature);
  return found;
}

// The Durbin-Levinson recursion, backwards: element d has the coefficients of
// the best forecast from d values. The last of each is a partial correlation.
std::vector<std::vector<Jet>> forecasts(const VectorXd& phi) {
  const Index order = phi.size();
  std::vector<std::vector<Jet>> found(order + 1);
  for (Index k = 0; k < order; ++k) {
    found[order].push_back(constant(phi[k], order));
    found[order][k].slope[k] = 1.0;
  }
  for (Index d = order; d > 1; --d) {
    const std::vector<Jet>& longer = found[d];
    const Jet& partial = longer.back();
    const Jet gain =
        power(add(constant(1.0, order), -1.0, partial * partial), -1.0);
    for (Index m = 0; m + 1 < d; ++m) {
      found[d - 1].push_back(add(longer[m], 1.0, partial * longer[d - 2 - m]) *
                             gain);
    }
  }
  return found;
}

void set_tap(Filter& filter, Index m, const Jet& tap) {
  filter.taps(m, 0) = tap.value;
  for (Index k = 0; k < tap.slope.size(); ++k) {
    filter.taps(m, k + 1) = tap.slope[k];
  }
  for (Index k = 0; k < tap.curvature.size(); ++k) {
    filter.curvature(m, k) = tap.curvature(k);
  }
}

}  // namespace

Autoregression::Autoregression(const VectorXd& phi, const double* gaps)
    : phi_(phi), gaps_(gaps) {
  const Index order = phi.size();
  const Jet zero = constant(0.0, order);
  const Jet one = constant(1.0, order);
  Jet precision = one;  // the inverse of the forecast's SD
  MatrixXd root(0, 0);
  for (const std::vector<Jet>& forecast : forecasts(phi)) {
    const auto depth = static_cast<Index>(forecast.size());
    if (depth > 0) {
      const Jet& partial = forecast.back();
      precision = precision * power(add(one, -1.0, partial * partial), -0.5);
    }
    // A value is its forecast from those before it, plus something new.
    MatrixXd longer = MatrixXd::Zero(depth + 1, depth + 1);
    longer.bottomRightCorner(depth, depth) = root;
    longer(0, 0) = 1.0 / precision.value;
    Filter& filter = by_depth_.emplace_back();
    filter.taps.resize(depth + 1, order + 1);
    filter.curvature.resize(depth + 1, order * order);
    set_tap(filter, 0, precision);
    for (Index m = 1; m <= depth; ++m) {
      set_tap(filter, m, add(zero, -1.0, forecast[m - 1] * precision));
      for (Index l = 1; l <= depth; ++l) {
        longer(0, l) += forecast[m - 1].value * longer(m, l);
      }
    }
    filter.root = root = longer;
  }
}

Index Autoregression::depth(Index i) const {
  Index found = 0;
  while (found < phi_.size() && std::isfinite(gaps_[i - found])) ++found;
  return found;
}

bool Autoregression::repeats(Index i) const {
  return gaps_[i] == gaps_[i - 1] &&
         (phi_.size() == 1 || depth(i) == depth(i - 1));
}

const Filter& Autoregression::filter(Index i, Filter& scratch) const {
  const double gap = gaps_[i];
  if (gap == 1.0 || std::isinf(gap)) return by_depth_[depth(i)];

  // Across a gap the correlation is r = phi^gap, and F is (1, -r) times
  // f = (1 - r^2)^-1/2.
  const double phi = phi_[0];
  const double r = std::pow(phi, gap);
  const double slope = gap * std::pow(phi, gap - 1.0);
  const double bend = gap * (gap - 1.0) * std::pow(phi, gap - 2.0);
  const double f = 1.0 / std::sqrt(1.0 - r * r);
  // Each tap, and its first two derivatives in r.
  const double cube = f * f * f;
  const double taps[2][3] = {{f, cube * r, cube * (3.0 * r * r * f * f + 1.0)},
                             {-r * f, -cube, -3.0 * r * f * f * cube}};
  scratch.taps.resize(2, 2);
  scratch.curvature.resize(2, 1);
  for (Index m = 0; m < 2; ++m) {
    const double first = taps[m][1];
    scratch.taps(m, 0) = taps[m][0];
    scratch.taps(m, 1) = slope * first;
    scratch.curvature(m, 0) = slope * slope * taps[m][2] + bend * first;
  }
  scratch.root.resize(2, 2);
  scratch.root << 1.0 / f, r, 0.0, 1.0;
  return scratch;
}

}  // namespace likelm
