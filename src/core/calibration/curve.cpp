#include "core/calibration/curve.h"

#include <algorithm>

#include "core/calibration/crossing.h"

namespace likelm {
namespace {

// So many readings' crossings are sought at once.
constexpr std::size_t kBatch = 1 << 13;

// The stations from `first` to `last`, both included.
struct Span {
  Index first;
  Index last;
};

// Reads one reading's answer off the track, and leaves in `crossings` what lies
// between stations.
class Reader {
 public:
  Reader(const Track& track, const Reading& reading, Inversion& found,
         std::vector<Crossing>& crossings)
      : track_(track),
        reading_(reading),
        found_(found),
        crossings_(crossings),
        searched_{track.low.range, track.high.range} {}

  void find_estimate() {
    Index count = count_solutions(searched_);
    found_.out_of_range = count == 0;
    if (count == 0) {
      count = count_solutions({track_.low.monotone, track_.low.range}) +
              count_solutions({track_.high.range, track_.high.monotone});
    }
    found_.not_unique = count > 1;
    if (count == 1) seek(solution_.first, solution_.last, 0, found_.estimate);
  }

  void find_limits() {
    find_limit(searched_.first, searched_.last, track_.low.edge, found_.lower);
    find_limit(searched_.last, searched_.first, track_.high.edge, found_.upper);
  }

 private:
  Index count_solutions(Span span) {
    Index count = 0;
    double before = 0.0;
    for (Index i = span.first; i <= span.last; ++i) {
      const double miss = height(reading_, track_.stations[i], 0);
      if (miss == 0.0 || (before != 0.0 && (miss < 0.0) != (before < 0.0))) {
        solution_ = {miss == 0.0 ? i : i - 1, i};
        searched_ = {std::min(searched_.first, solution_.first),
                     std::max(searched_.last, i)};
        ++count;
      }
      before = miss;
    }
    return count;
  }

  // Whether the reading is above the band (1), in it (0) or below it (-1).
  int side(Index i) const {
    if (height(reading_, track_.stations[i], 1) > 0.0) return 1;
    return height(reading_, track_.stations[i], -1) < 0.0 ? -1 : 0;
  }

  // The limit on the side of station `outer`. If the band holds the reading
  // there it lies farther out; if not, on the way to `inner`.
  void find_limit(Index outer, Index inner, double edge, double& limit) {
    const Index step = inner > outer ? 1 : -1;
    const auto size = static_cast<Index>(track_.stations.size());
    Index i = outer;
    while (side(i) == 0) {
      i -= step;
      if (i < 0 || i == size) {
        limit = edge;
        found_.unbounded = true;
        return;
      }
    }
    const int outside = side(i);
    for (; i != inner; i += step) {
      if (side(i + step) != outside) return seek(i, i + step, outside, limit);
    }
  }

  void seek(Index from, Index to, int side, double& root) {
    crossings_.push_back(
        {reading_, side, track_.stations[from], track_.stations[to], &root});
  }

  const Track& track_;
  const Reading& reading_;
  Inversion& found_;
  std::vector<Crossing>& crossings_;
  Span searched_;    // the range, and every solution
  Span solution_{};  // the latest
};

}  // namespace

std::vector<Inversion> invert_curve(const Band& band, const Track& track,
                                    const std::vector<Reading>& readings) {
  std::vector<Inversion> found(readings.size());
  std::vector<Crossing> crossings;
  for (std::size_t first = 0; first < readings.size(); first += kBatch) {
    crossings.clear();
    for (auto i = first; i < std::min(first + kBatch, readings.size()); ++i) {
      Reader reader(track, readings[i], found[i], crossings);
      reader.find_estimate();
      if (!std::isnan(readings[i].reach)) reader.find_limits();
    }
    find_crossings(band, crossings);
  }
  return found;
}

}  // namespace likelm
