// The leave-one-out errors of a whole family of fits, in one pass.
#pragma once

#include "core/model/deletion.h"

namespace likelm {

// Fits that each give up a share of some of the least-squares effects: 0 or 1
// of it for nested models, and a fraction for ridge. With a row's coordinates z
// along those effects, and its weight a,
//
//   r grows by sum z effect share,    and 1 - h by a sum z^2 share.
struct Path {
  Map axes;  // to z
  Eigen::VectorXd effects;
  Eigen::MatrixXd shares;  // effects by fits
};

// Each fit's weighted mean of the squared errors: NaN if any 1 - h is 0.
// Unless it is null, `out` gets the last fit's deletions.
Eigen::VectorXd path_errors(const Layout& layout, const Data& data,
                            const Path& path,
                            Deletions<const double> least_squares,
                            Deletions<double> out, const Context& context);

}  // namespace likelm
