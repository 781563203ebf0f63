// A curve's band, tabulated finely enough that the mean does not turn between
// neighbouring stations.
#pragma once

#include "core/calibration/band.h"

namespace likelm {

// One end of a track.
struct TrackEnd {
  Index range;     // the last station in the calibrated range
  Index monotone;  // the last to which the mean goes on without turning
  double edge;     // where the model stops being defined; may be infinite
};

struct Track {
  std::vector<Station> stations;  // in order of x; empty if none is defined
  TrackEnd low{};
  TrackEnd high{};
};

// `places` span the calibrated range. The track goes on from there in both
// directions, in steps that grow.
Track lay_track(const Band& band, const std::vector<double>& places);

}  // namespace likelm
