#include "core/calibration/curve.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace likelm::calibration {
namespace {

// Each evaluation of the band serves so many readings.
constexpr Index kBatch = 1 << 13;
// Bisection alone would be done in about half as many.
constexpr int kMostRounds = 100;
// The share of its first bracket to which a root is found.
constexpr double kResolution = 1e-13;
constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

struct Reading {
  double response;
  double reach;  // the critical value times sigma
  double noise;

  // How far it is above the band's lower edge (-1), mean (0) or upper edge (1).
  double above(int edge, const Rows& points, Index i) const {
    const double miss = response - points(i, kMean);
    if (edge == 0) return miss;
    const double variance =
        points(i, kUnitVariance) + noise * points(i, kPointNoise);
    return miss - edge * reach * std::sqrt(variance);
  }

  // Whether it is below the band (-1), in it (0) or above it (1).
  int side(const Rows& points, Index i) const {
    if (above(1, points, i) > 0.0) return 1;
    return above(-1, points, i) < 0.0 ? -1 : 0;
  }
};

// A bracket on the x at which a reading crosses an edge, and where to write it.
// Chandrupatla's method narrows it: inverse quadratic interpolation where the
// last three values allow that, and bisection elsewhere.
class Crossing {
 public:
  Crossing(const Reading& reading, int edge, const Rows& points, Span rows,
           double& root)
      : reading_(reading),
        edge_(edge),
        root_(&root),
        a_(value(points, rows.first)),
        b_(value(points, rows.last)),
        resolution_(kResolution * std::abs(b_.x - a_.x)),
        share_(a_.f / (a_.f - b_.f)) {}

  // Writes the best root so far, and says whether it is final.
  bool finish() const {
    const Value& best = std::abs(a_.f) < std::abs(b_.f) ? a_ : b_;
    *root_ = std::isnan(a_.f) ? kNaN : best.x;
    return std::isnan(a_.f) || best.f == 0.0 || least_share() >= 0.5;
  }

  double next() const {
    const double least = least_share();
    return a_.x + std::clamp(share_, least, 1.0 - least) * (b_.x - a_.x);
  }

  void narrow(const Rows& points, Index i) {
    const Value latest = value(points, i);
    if (std::signbit(latest.f) != std::signbit(a_.f)) std::swap(a_, b_);
    const Value c = a_;
    a_ = latest;
    const double xi = (a_.x - b_.x) / (c.x - b_.x);
    const double phi = (a_.f - b_.f) / (c.f - b_.f);
    share_ = 0.5;
    if (phi * phi < xi && (1.0 - phi) * (1.0 - phi) < 1.0 - xi) {
      share_ = a_.f / (b_.f - a_.f) * (c.f / (b_.f - c.f)) +
               (c.x - a_.x) / (b_.x - a_.x) * (a_.f / (c.f - a_.f)) *
                   (b_.f / (c.f - b_.f));
    }
  }

 private:
  struct Value {
    double x;
    double f;
  };

  Value value(const Rows& points, Index i) const {
    return {points(i, kX), reading_.above(edge_, points, i)};
  }
  double least_share() const {
    return (kEpsilon * std::abs(a_.x) + resolution_) / std::abs(b_.x - a_.x);
  }

  Reading reading_;
  int edge_;
  double* root_;
  Value a_;  // the latest value
  Value b_;  // one of the other sign
  double resolution_;
  double share_;  // of the way from a to b, at which to look next
};

// Narrows all in step, so that each round evaluates the band once.
void solve(const Band& band, std::vector<Crossing>& open) {
  for (int round = 0; round < kMostRounds; ++round) {
    open.erase(std::remove_if(open.begin(), open.end(),
                              std::mem_fn(&Crossing::finish)),
               open.end());
    if (open.empty()) return;
    Eigen::VectorXd x(open.size());
    for (Index i = 0; i < x.size(); ++i) x[i] = open[i].next();
    const Eigen::MatrixXd values = band(x);
    const Rows points(values);
    for (Index i = 0; i < x.size(); ++i) open[i].narrow(points, i);
  }
}

// Adds a bracket for each place in `span` where the mean equals the reading.
void find_solutions(const Reading& reading, const Rows& points, Span span,
                    std::vector<Span>& solutions) {
  double before = 0.0;
  for (Index i = span.first; i <= span.last; ++i) {
    const double miss = reading.above(0, points, i);
    if (miss == 0.0 || (before != 0.0 && (miss < 0.0) != (before < 0.0))) {
      solutions.push_back({miss == 0.0 ? i : i - 1, i});
    }
    before = miss;
  }
}

// If the band holds the reading at row `outer`, the limit on that side lies
// farther out. If not, it lies on the way to `inner`.
void find_limit(const Reading& reading, const Rows& points, Index outer,
                Index inner, double& limit, std::vector<Crossing>& crossings) {
  const Index inward = inner > outer ? 1 : -1;
  Index i = outer;
  while (reading.side(points, i) == 0) {
    i -= inward;
    if (i < 0 || i == points.rows()) {
      limit = i < 0 ? -HUGE_VAL : HUGE_VAL;
      return;
    }
  }
  const int edge = reading.side(points, i);
  for (; i != inner; i += inward) {
    if (reading.side(points, i + inward) != edge) {
      crossings.emplace_back(reading, edge, points, Span{i, i + inward}, limit);
      return;
    }
  }
}

}  // namespace

Eigen::MatrixXd invert(const Band& band, const Table& table,
                       const Rows& readings) {
  const auto& [points, range, monotone] = table;
  Eigen::MatrixXd found(readings.rows(), Index{kResults});
  found.fill(kNaN);
  std::vector<Span> solutions;
  std::vector<Crossing> crossings;
  for (Index i = 0; i < readings.rows(); ++i) {
    const Reading reading{readings(i, kResponse), readings(i, kReach),
                          readings(i, kReadingNoise)};
    solutions.clear();
    find_solutions(reading, points, range, solutions);
    found(i, kOutOfRange) = static_cast<double>(solutions.empty());
    if (solutions.empty()) {
      find_solutions(reading, points, {monotone.first, range.first}, solutions);
      find_solutions(reading, points, {range.last, monotone.last}, solutions);
    }
    found(i, kNotUnique) = static_cast<double>(solutions.size() > 1);
    if (solutions.size() == 1) {
      crossings.emplace_back(reading, 0, points, solutions[0],
                             found(i, kEstimate));
    }

    auto [low, high] = range;
    for (const Span& solution : solutions) {
      low = std::min(low, solution.first);
      high = std::max(high, solution.last);
    }
    if (!std::isnan(reading.reach)) {
      find_limit(reading, points, low, high, found(i, kLower), crossings);
      find_limit(reading, points, high, low, found(i, kUpper), crossings);
    }

    if ((i + 1) % kBatch == 0 || i + 1 == readings.rows()) {
      solve(band, crossings);
      crossings.clear();
    }
  }
  return found;
}

}  // namespace likelm::calibration
