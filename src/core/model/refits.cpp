#include "core/model/refits.h"

#include <algorithm>

#include "core/base/dense.h"
#include "core/base/matrix.h"

namespace likelm {
namespace {

// Noise is held a batch of refits at a time: as many as stay in cache, but
// enough to share the cost of reading a large basis.
constexpr Index kCachedValues = 1 << 14;
constexpr Index kLeastBatch = 8;

}  // namespace

Refits refit_noise(const Eigen::Ref<const Eigen::MatrixXd>& q, Index count,
                   const NoiseSource& draw, const Context& context) {
  const Index batch =
      std::max(kCachedValues / std::max<Index>(q.rows(), 1), kLeastBatch);
  Refits found;
  found.effects.resize(q.cols(), count);
  found.rss.resize(count);
  const ExtendedMatrix basis(q);
  ExtendedMatrix noise(q.rows(), std::min(batch, count));
  context.run(1, [&](Index /*task*/, const Tick& tick) {
    const Arithmetic& loops = context.kernels.plain;
    for (Index first = 0; first < count; first += batch) {
      tick(static_cast<double>(first) / static_cast<double>(count));
      const Index size = std::min(batch, count - first);
      for (Index k = 0; k < size; ++k) draw(noise.out(0, k).hi, q.rows());
      ExtendedMatrix effects(q.cols(), size);
      loops.cross(basis.in(), q.cols(), noise.in(), size, padded(q.rows()),
                  false, effects.out());
      for (Index k = 0; k < size; ++k) {
        std::copy_n(effects.in(0, k).hi, q.cols(),
                    found.effects.data() + (first + k) * q.cols());
      }
      effects *= -1.0;
      loops.combine(basis.in(), q.cols(), effects.in(), size, padded(q.rows()),
                    noise.out());
      for (Index k = 0; k < size; ++k) {
        const double* residuals = noise.in(0, k).hi;
        found.rss[first + k] = inner(residuals, residuals, q.rows());
      }
    }
  });
  return found;
}

}  // namespace likelm
