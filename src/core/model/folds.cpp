#include "core/model/folds.h"

#include <algorithm>

#include "core/factor/factor.h"

namespace likelm {

std::vector<Moments> training_moments(const Design& design, const Data& data,
                                      Precision precision, const Folds& folds,
                                      const Context& context) {
  const std::vector<Moments> parts =
      accumulate(Layout(design), data, precision, folds, context);
  const Moments none{WideMatrix(design.size(), design.size()), precision};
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

  const auto is_enough = [&](const Moments& moments) {
    return factorize(design, moments, {}, context).reliable;
  };
  if (precision == Precision::kWide ||
      std::all_of(others.begin(), others.end(), is_enough)) {
    return others;
  }
  return training_moments(design, data, Precision::kWide, folds, context);
}

}  // namespace likelm
