// Leave-one-out errors without refitting. A linear fit to the other rows misses
// row i by r_i / (1 - h_i), for its residual r and its leverage h. The divisor
// is the row's *slack*.
#pragma once

#include "core/design/pass.h"
#include "core/factor/maps.h"

namespace likelm {

// A residual and a slack for each position.
template <class Number>
struct Deletions {
  Number* residuals;
  Number* slack;
};

// Those of least squares on all of the design's columns. The slack keeps its
// digits when it is small, and is 0 where the other rows cannot predict a row.
void write_deletions(const Design& design, const Data& data,
                     const Factor& factor, Deletions<double> out,
                     const Context& context);

// Fits that each give up a share of some of the least-squares effects: 0 or 1
// of it for nested models, and a fraction for ridge. With a row's coordinates z
// along those effects, and its weight w,
//
//   residual = r + sum z effect share,    slack = 1 - h + w sum z^2 share.
struct Path {
  Map axes;  // to z
  Eigen::VectorXd effects;
  Eigen::MatrixXd shares;  // effects by fits
};

// Each fit's weighted mean of the squared errors: NaN if a row has no slack.
// Unless it is null, `out` gets the last fit's deletions.
Eigen::VectorXd path_errors(const Layout& layout, const Data& data,
                            const Path& path,
                            Deletions<const double> least_squares,
                            Deletions<double> out, const Context& context);

}  // namespace likelm
