#include "core/model/folds.h"

#include <atomic>

#include "core/solve/solution.h"

namespace likelm {

std::vector<Moments> training_moments(const Design& design, const Data& data,
                                      Precision precision, const Folds& folds,
                                      const Context& context) {
  const std::vector<Moments> parts =
      accumulate(Layout(design), data, precision, folds, context);
  const Moments none{ExtendedMatrix(design.size(), design.size()), precision};
  std::vector<Moments> others;
  Moments before = none;
  for (const Moments& part : parts) {
    others.push_back(before);
    before += part;
  }
  Moments after = none;
  for (Index fold = folds.count - 1; fold >= 0; --fold) {
    others[fold] += after;
    after += parts[fold];
  }

  if (precision == Precision::kExtended) return others;
  std::atomic<bool> enough{true};
  context.run(folds.count, [&](Index fold, const Tick& tick) {
    const Moments& moments = others[fold];
    if (enough &&
        !is_reliable(least_squares(design, moments, {}, context.in_task(tick)),
                     moments)) {
      enough = false;
    }
  });
  if (enough) return others;
  return training_moments(design, data, Precision::kExtended, folds, context);
}

}  // namespace likelm
