// Finds where readings cross a band's mean or its edges, all in step, so that
// each round evaluates the band once.
#pragma once

#include "core/calibration/band.h"

namespace likelm {

// height(reading, ., side) changes sign from `from` to `to`, or is 0 at one.
struct Crossing {
  Reading reading;
  int side;
  Station from;
  Station to;
  double* root;  // where to write it
};

void find_crossings(const Band& band, const std::vector<Crossing>& crossings);

}  // namespace likelm
