#include "core/model/density.h"

#include <cmath>
#include <stdexcept>

#include "core/model/likelihood.h"

namespace likelm {
namespace {

constexpr double kOperationsPerValue = 20.0;
constexpr Index kMostTasks = 64;

}  // namespace

void densities(const Eigen::Ref<const Eigen::VectorXd>& mean,
               const Eigen::Ref<const Eigen::VectorXd>& sd,
               const Eigen::Ref<const Eigen::VectorXd>& response, bool log,
               double* out, const Context& context) {
  const Index rows = mean.size();
  if (sd.size() != rows) throw std::invalid_argument("rows do not conform");
  const Index tasks = task_count(
      kOperationsPerValue * static_cast<double>(rows * response.size()),
      kMostTasks);
  context.run(tasks, [&](Index task, const Tick& /*tick*/) {
    const Index first = rows * task / tasks;
    const Index count = rows * (task + 1) / tasks - first;
    // Each row's log density at its own mean.
    Eigen::VectorXd peak(count);
    for (Index i = 0; i < count; ++i) {
      peak[i] = log_likelihood(0.0, sd[first + i], 1.0, 0.0);
    }
    for (Index j = 0; j < response.size(); ++j) {
      for (Index i = first; i < first + count; ++i) {
        const double z = (response[j] - mean[i]) / sd[i];
        const double value = peak[i - first] - 0.5 * z * z;
        out[i + j * rows] = log ? value : std::exp(value);
      }
    }
  });
}

}  // namespace likelm
