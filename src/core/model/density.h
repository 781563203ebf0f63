// Gaussian densities on a grid of rows by responses.
#pragma once

#include <Eigen/Core>

#include "core/base/context.h"

namespace likelm {

// out(i, j) = N(response[j] | mean[i], sd[i]^2), or its logarithm.
void densities(const Eigen::Ref<const Eigen::VectorXd>& mean,
               const Eigen::Ref<const Eigen::VectorXd>& sd,
               const Eigen::Ref<const Eigen::VectorXd>& response, bool log,
               double* out, const Context& context);

}  // namespace likelm
