// Least squares over and over on one design, each time with fresh noise.
#pragma once

#include <Eigen/Core>

#include "core/base/context.h"

namespace likelm {

// Writes `count` independent standard normals. It is called on the calling
// thread alone, for one refit's rows after another's.
using NoiseSource = std::function<void(double* out, Index count)>;

// For noise e of SD 1, a refit's coefficients miss by root^-1 Q' e.
struct Refits {
  Eigen::MatrixXd effects;  // Q' e, a column for each refit
  Eigen::VectorXd rss;      // |e - Q Q' e|^2
};

// `q` is an orthonormal basis of the weighted design's columns.
Refits refit_noise(const Eigen::Ref<const Eigen::MatrixXd>& q, Index count,
                   const NoiseSource& draw, const Context& context);

}  // namespace likelm
