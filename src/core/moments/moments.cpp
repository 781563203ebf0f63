#include "core/moments/moments.h"

#include "core/design/cells.h"
#include "core/design/scaling.h"
#include "core/moments/accumulator.h"

namespace likelm {
namespace {

// Centres the design on a sample's means, and lets `adjust` change that.
Moments centre_and_sum(Design& design, const Data& data, Precision precision,
                       const Context& context,
                       const std::function<void()>& adjust) {
  // A sample can miss a value that overflows the rest; all the rows cannot.
  for (const Index sample : {kScalingSample, data.count}) {
    choose_scaling(design, data, sample);
    adjust();
    Moments moments =
        std::move(accumulate(Layout(design), data, precision, {}, context)[0]);
    if (moments.finite()) return moments;
  }
  throw OutOfRange();
}

}  // namespace

Moments& Moments::operator+=(const Moments& other) {
  if (count == 0.0 ||
      (other.count > 0.0 && other.weight_scale > weight_scale)) {
    if (count > 0.0) sums *= weight_scale / other.weight_scale;
    weight_scale = other.weight_scale;
  }
  if (other.count > 0.0) {
    ExtendedMatrix added = other.sums;
    added *= other.weight_scale / weight_scale;
    sums += added;
  }
  count += other.count;
  log_weight = log_weight + other.log_weight;
  return *this;
}

Eigen::VectorXd Moments::norms() const {
  Eigen::VectorXd norms(sums.cols());
  for (Index j = 0; j < norms.size(); ++j) {
    const double more = j < removed.size() ? removed[j] : 0.0;
    norms[j] = std::sqrt(std::max(sums(j, j).hi, 0.0) + more) *
               std::sqrt(weight_scale);
  }
  return norms;
}

std::vector<Moments> accumulate(const Layout& layout, const Data& data,
                                Precision precision, const Folds& folds,
                                const Context& context, const Centre& centre) {
  if (precision == Precision::kPlain && !layout.strips.empty()) {
    throw std::invalid_argument("coded atoms need extended precision");
  }
  const double unit = weight_scale(data);
  const auto width = static_cast<double>(layout.width());
  const Pass pass(layout, data, precision, width * width / 2.0,
                  folds.count * Accumulator::size(layout));
  std::vector<std::vector<Accumulator>> sums(pass.stripes());
  pass.run(
      context,
      [&](Index stripe) {
        for (Index fold = 0; fold < folds.count; ++fold) {
          sums[stripe].emplace_back(layout, unit);
        }
        return [&, &own = sums[stripe], centre,
                scratch = Accumulator::Scratch(layout, data)](
                   Block& block, Index fold) mutable {
          if (centre) centre(block);
          own[fold].add(block, scratch, context.kernels);
          if (!data.is_surveyed && !own[fold].finite()) throw OutOfRange();
        };
      },
      folds);

  std::vector<Moments> moments;
  for (Index fold = 0; fold < folds.count; ++fold) {
    for (Index stripe = 1; stripe < pass.stripes(); ++stripe) {
      sums[0][fold].merge(sums[stripe][fold], context);
    }
    moments.push_back(std::move(sums[0][fold]).finish(precision));
  }
  return moments;
}

Moments summarize(Design& design, const Data& data, Precision precision,
                  const Context& context) {
  return centre_and_sum(design, data, precision, context, [] {});
}

Moments summarize_by_cell(Design& design, const Data& data, Index most_atoms,
                          const Context& context) {
  choose_cells(design, partners(design), most_atoms);
  return centre_and_sum(design, data, Precision::kExtended, context,
                        [&] { centre_by_cell(design, data, context); });
}

}  // namespace likelm
