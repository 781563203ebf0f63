#include "core/model/refits.h"

#include <algorithm>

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
  Eigen::MatrixXd buffer(q.rows(), std::min(batch, count));
  context.run(1, [&](Index /*task*/, const Tick& tick) {
    for (Index first = 0; first < count; first += batch) {
      tick(static_cast<double>(first) / static_cast<double>(count));
      const Index size = std::min(batch, count - first);
      auto noise = buffer.leftCols(size);
      auto effects = found.effects.middleCols(first, size);
      draw(noise.data(), noise.size());
      effects.noalias() = q.transpose() * noise;
      noise.noalias() -= q * effects;
      found.rss.segment(first, size) = noise.colwise().squaredNorm();
    }
  });
  return found;
}

}  // namespace likelm
