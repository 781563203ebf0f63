#include "core/calibration/crossing.h"

#include <algorithm>

namespace likelm {
namespace {

// Bisection alone would be done in about half as many.
constexpr int kMostRounds = 100;
constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
// The share of the first bracket to which a root is found.
constexpr double kResolution = 1e-13;

// Chandrupatla's method: inverse quadratic interpolation where the last three
// values allow it, and bisection elsewhere.
class Bracket {
 public:
  explicit Bracket(const Crossing& crossing)
      : crossing_(&crossing),
        a_(value(crossing.from)),
        b_(value(crossing.to)),
        floor_(kResolution * std::abs(b_.x - a_.x)),
        share_(a_.f / (a_.f - b_.f)) {}

  // Writes the root, if it has been found.
  bool finish() const {
    const Value& best = std::abs(a_.f) < std::abs(b_.f) ? a_ : b_;
    *crossing_->root = std::isnan(a_.f) ? kNaN : best.x;
    return std::isnan(a_.f) || best.f == 0.0 || least_share() >= 0.5;
  }

  double next() const {
    const double least = least_share();
    return a_.x + std::clamp(share_, least, 1.0 - least) * (b_.x - a_.x);
  }

  void narrow(const Station& at) {
    const Value latest = value(at);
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

  Value value(const Station& at) const {
    return {at.x, height(crossing_->reading, at, crossing_->side)};
  }
  double least_share() const {
    return (kEpsilon * std::abs(a_.x) + floor_) / std::abs(b_.x - a_.x);
  }

  const Crossing* crossing_;
  Value a_;  // the latest value
  Value b_;  // one of the other sign
  double floor_;
  double share_;  // of the way from a to b, at which to look next
};

}  // namespace

void find_crossings(const Band& band, const std::vector<Crossing>& crossings) {
  std::vector<Bracket> open(crossings.begin(), crossings.end());
  std::vector<double> x;
  for (int round = 0; round < kMostRounds; ++round) {
    open.erase(
        std::remove_if(open.begin(), open.end(), std::mem_fn(&Bracket::finish)),
        open.end());
    if (open.empty()) return;
    x.resize(open.size());
    std::transform(open.begin(), open.end(), x.begin(),
                   std::mem_fn(&Bracket::next));
    const std::vector<Station> stations = band(x);
    for (std::size_t i = 0; i < open.size(); ++i) open[i].narrow(stations[i]);
  }
}

}  // namespace likelm
