#include "core/noise/autoregression.h"

#include <cmath>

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
Jet add(const Jet& a, double factor, const Jet& b) {
  return {a.value + factor * b.value, a.slope + factor * b.slope,
          a.curvature + factor * b.curvature};
}

Jet operator*(const Jet& a, const Jet& b) {
  const MatrixXd mixed = a.slope * b.slope.transpose();
  return {a.value * b.value, a.value * b.slope + b.value * a.slope,
          a.value * b.curvature + b.value * a.curvature + mixed +
              mixed.transpose()};
}

Jet power(const Jet& a, double exponent) {
  const double value = std::pow(a.value, exponent);
  const double first = exponent * value / a.value;
  const double second = (exponent - 1.0) * first / a.value;
  return {value, first * a.slope,
          first * a.curvature + second * a.slope * a.slope.transpose()};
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
  filter.taps.row(m) << tap.value, tap.slope.transpose();
  filter.curvature.row(m) =
      Eigen::Map<const VectorXd>(tap.curvature.data(), tap.curvature.size());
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
      longer.row(0) += forecast[m - 1].value * longer.row(m);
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
  const Eigen::Vector2d first = f * f * f * Eigen::Vector2d(r, -1.0);
  const Eigen::Vector2d second =
      3.0 * r * f * f * first + Eigen::Vector2d(f * f * f, 0.0);
  scratch.taps.resize(2, 2);
  scratch.taps << Eigen::Vector2d(f, -r * f), slope * first;
  scratch.curvature = slope * slope * second + bend * first;
  scratch.root.resize(2, 2);
  scratch.root << 1.0 / f, r, 0.0, 1.0;
  return scratch;
}

}  // namespace likelm
