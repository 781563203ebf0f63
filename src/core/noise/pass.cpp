#include "core/noise/pass.h"

#include <algorithm>
#include <optional>

namespace likelm::noise {

Sums add_up(const Problem& problem, const Point& point, bool informed,
            const Context& context, const Eigen::MatrixXd& covariance_root) {
  constexpr Index kMostStripes = 8;
  const Setting setting(problem, point, context);
  const Index size = Block::kRows - problem.order;
  const Index windows = (problem.rows() + size - 1) / size;
  const auto width =
      static_cast<double>(problem.coefficients() + problem.parameters() + 8);
  // A series' information is added from its end, so it cannot be shared out.
  const bool backwards = informed && problem.order > 0;
  const Index stripes =
      backwards
          ? 1
          : task_count(width * width * static_cast<double>(problem.rows()),
                       std::min(kMostStripes, windows));

  std::vector<Sums> parts(stripes);
  context.run(stripes, [&](Index stripe, const Tick& tick) {
    Window window(setting);
    DerivativeSums derivatives(setting);
    std::optional<InformationSums> information;
    if (informed) information.emplace(setting, covariance_root);
    const Index begin = windows * stripe / stripes;
    const Index count = windows * (stripe + 1) / stripes - begin;
    for (Index k = 0; k < count; ++k) {
      tick(static_cast<double>(k) / static_cast<double>(count));
      const Index first = (begin + (backwards ? count - 1 - k : k)) * size;
      window.load(first, std::min(size, problem.rows() - first));
      derivatives.add(window);
      if (information) information->add(window, derivatives.whitened(window));
    }
    parts[stripe].derivatives = derivatives.finish();
    if (information) parts[stripe].information = information->finish();
  });
  for (Index stripe = 1; stripe < stripes; ++stripe) {
    parts[0].derivatives += parts[stripe].derivatives;
    parts[0].information += parts[stripe].information;
  }
  return std::move(parts[0]);
}

}  // namespace likelm::noise
