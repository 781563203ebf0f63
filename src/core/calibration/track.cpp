#include "core/calibration/track.h"

#include <algorithm>

namespace likelm {
namespace {

// A search narrows its window by about this factor in each round.
constexpr int kWindowSteps = 256;
constexpr int kEdgeRounds = 6;
constexpr int kTurnRounds = 3;

// Steps away from the range are its width times 2^(k / 2).
constexpr int kFirstStep = -16;
constexpr int kLastStep = 80;

bool undefined(const Station& at) { return !at.defined(); }

std::vector<double> window(double from, double to) {
  std::vector<double> x(kWindowSteps + 1, to);
  for (int k = 0; k < kWindowSteps; ++k) {
    x[k] = from + (to - from) / kWindowSteps * k;
  }
  return x;
}

// origin + span 2^(k / 2), for k from `first` to `last`.
std::vector<double> ladder(double origin, double span, int first, int last) {
  std::vector<double> x;
  for (int k = first; k <= last; ++k) {
    x.push_back(origin + span * std::exp2(0.5 * k));
  }
  return x;
}

// Adds those of `more` that are defined, and keeps the order.
void add(std::vector<Station>& stations, const std::vector<Station>& more) {
  std::remove_copy_if(more.begin(), more.end(), std::back_inserter(stations),
                      undefined);
  std::sort(stations.begin(), stations.end(),
            [](const Station& a, const Station& b) { return a.x < b.x; });
  const auto same = [](const Station& a, const Station& b) {
    return a.x == b.x;
  };
  stations.erase(std::unique(stations.begin(), stations.end(), same),
                 stations.end());
}

// Where the model stops being defined, as log(x) does at 0.
double find_edge(const Band& band, double good, Station bad) {
  for (int round = 0; round < kEdgeRounds; ++round) {
    const std::vector<Station> between = band(window(good, bad.x));
    const auto first =
        std::find_if(between.begin() + 1, between.end() - 1, undefined);
    good = (first - 1)->x;
    bad = *first;
  }
  // A variance that overflows is no edge of the model.
  if (std::isfinite(bad.mean)) return std::copysign(HUGE_VAL, bad.x);
  return std::abs(good) < std::abs(bad.x) ? good : bad.x;
}

// Adds stations from `end` outward, by the signed `width`, and gives the edge.
double extend(const Band& band, double end, double width,
              std::vector<Station>& stations) {
  std::vector<double> x = ladder(end, width, kFirstStep, kLastStep);
  // A pole at 0, as of 1 / x, would fall between two steps.
  const auto past = std::find_if(x.begin(), x.end(), [&](double place) {
    return std::signbit(place) != std::signbit(end);
  });
  if (past != x.end()) x.insert(past, 0.0);

  x.insert(x.begin(), end);
  std::vector<Station> found = band(x);
  const auto bad = std::find_if(found.begin() + 1, found.end(), undefined);
  double edge = std::copysign(HUGE_VAL, width);
  if (bad != found.end()) {
    edge = find_edge(band, (bad - 1)->x, *bad);
    found.erase(bad, found.end());
  }
  add(stations, found);
  if (std::isfinite(edge)) {
    add(stations, band(ladder(edge, end - edge, -2 * kLastStep, -1)));
  }
  return edge;
}

// Whether the mean rises (1) or falls (-1) from one station to the other.
int trend(const Station& from, const Station& to) {
  return (to.mean > from.mean ? 1 : 0) - (to.mean < from.mean ? 1 : 0);
}

// The place between `from` and `to` where `sign` times the mean is greatest.
Station find_turn(const Band& band, double from, double to, int sign) {
  Station best{};
  for (int round = 0; round < kTurnRounds; ++round) {
    const std::vector<Station> between = band(window(from, to));
    const auto top = std::max_element(between.begin() + 1, between.end() - 1,
                                      [&](const Station& a, const Station& b) {
                                        return trend(a, b) == sign;
                                      });
    best = *top;
    from = (top - 1)->x;
    to = (top + 1)->x;
  }
  return best;
}

// Finds the end of the range at `x`, and walks outward from it by `step`.
void mark_end(const std::vector<Station>& stations, double x, int step,
              TrackEnd& end) {
  const auto holds = [&](Index i) {
    return i >= 0 && i < static_cast<Index>(stations.size());
  };
  Index i = std::find_if(stations.begin(), stations.end(),
                         [&](const Station& at) { return at.x == x; }) -
            stations.begin();
  end.range = i;
  int heading = holds(i - step) ? trend(stations[i - step], stations[i]) : 0;
  for (; holds(i + step); i += step) {
    const int next = trend(stations[i], stations[i + step]);
    if (next * heading < 0) break;
    if (next != 0) heading = next;
  }
  end.monotone = i;
}

// The mean's turning points, as far out as the first on each side.
std::vector<Station> find_turns(const Band& band, const Track& track) {
  const std::vector<Station>& at = track.stations;
  const Index last =
      std::min(track.high.monotone, static_cast<Index>(at.size()) - 2);
  std::vector<Station> turns;
  for (Index i = std::max<Index>(track.low.monotone, 1); i <= last; ++i) {
    const int sign = trend(at[i - 1], at[i]);
    if (sign != 0 && trend(at[i], at[i + 1]) != sign) {
      const Station turn = find_turn(band, at[i - 1].x, at[i + 1].x, sign);
      if (trend(at[i], turn) == sign) turns.push_back(turn);
    }
  }
  return turns;
}

}  // namespace

Track lay_track(const Band& band, const std::vector<double>& places) {
  Track track;
  std::vector<Station>& stations = track.stations;
  add(stations, band(places));
  if (stations.size() < 2) return {};
  const double low = stations.front().x;
  const double high = stations.back().x;
  const auto mark_ends = [&] {
    mark_end(stations, low, -1, track.low);
    mark_end(stations, high, 1, track.high);
  };
  track.low.edge = extend(band, low, low - high, stations);
  track.high.edge = extend(band, high, high - low, stations);
  mark_ends();
  add(stations, find_turns(band, track));
  mark_ends();
  return track;
}

}  // namespace likelm
