#include "core/model/path.h"

#include <algorithm>

#include "core/base/dense.h"
#include "core/rows/projector.h"

namespace likelm {
namespace {

// What rounding can leave of a sum of z^2 that is truly zero.
constexpr double kLeastGain = 1e-20;
constexpr Index kFitsAtOnce = 4;

// Adds up the weighted squared errors of one stripe's blocks.
class PathVisitor {
 public:
  PathVisitor(const Layout& layout, const Path& path, const Kernels& kernels)
      : plain_(kernels.plain),
        projector_(layout, path.axes, path.effects.size(), kernels),
        shares_(path.shares),
        losses_(scaled_rows(path.effects.data(), path.shares)),
        squares_(Block::kRows, path.effects.size()),
        residuals_(Block::kRows, kFitsAtOnce),
        one_minus_h_(Block::kRows, kFitsAtOnce) {}

  void add(const Block& block, In weights, Deletions<const double> base,
           Deletions<double> out, double* sums) {
    const Index axes = squares_.cols();
    const Index count = block.count();
    const Index first = block.position(0);
    const ConstColumn w(weights.hi, count);
    const ConstColumn before(base.one_minus_h + first, count);
    const bool has_full_leverage = before.minCoeff() == 0.0;
    const ExtendedMatrix& z = projector_.apply(block, 0, axes);
    for (Index k = 0; k < axes; ++k) {
      plain_.multiply(z.in(0, k), z.in(0, k), block.rows(), squares_.out(0, k));
    }
    for (Index fit = 0; fit < shares_.cols(); ++fit) {
      const Index k = fit % kFitsAtOnce;
      if (k == 0) start_fits(z, fit, block.rows());
      Column residuals(residuals_.out(0, k).hi, count);
      Column one_minus_h(one_minus_h_.out(0, k).hi, count);
      residuals += ConstColumn(base.residuals + first, count);
      one_minus_h = before + w * one_minus_h;
      for (Index i = 0; has_full_leverage && i < count; ++i) {
        if (before[i] == 0.0 && one_minus_h[i] <= kLeastGain) {
          one_minus_h[i] = std::nan("");
        }
      }
      sums[fit] += (w * (residuals / one_minus_h).square()).sum();
      if (out.one_minus_h == nullptr) continue;
      Column(out.residuals + first, count) = residuals;
      Column(out.one_minus_h + first, count) = one_minus_h;
    }
  }

 private:
  void start_fits(const ExtendedMatrix& z, Index first, Index rows) {
    const Index fits = std::min(kFitsAtOnce, shares_.cols() - first);
    residuals_.hi().setZero();
    one_minus_h_.hi().setZero();
    plain_.combine(z.in(), z.cols(), losses_.in(0, first), fits, rows,
                   residuals_.out());
    plain_.combine(squares_.in(), z.cols(), shares_.in(0, first), fits, rows,
                   one_minus_h_.out());
  }

  const Arithmetic& plain_;
  Projector projector_;
  ExtendedMatrix shares_;
  ExtendedMatrix losses_;  // the effects times their shares
  ExtendedMatrix squares_;
  ExtendedMatrix residuals_;
  ExtendedMatrix one_minus_h_;
};

}  // namespace

Eigen::VectorXd path_errors(const Layout& layout, const Data& data,
                            const Path& path,
                            Deletions<const double> least_squares,
                            Deletions<double> out, const Context& context) {
  const Index fits = path.shares.cols();
  const Pass pass(layout, data, path.axes.precision,
                  Projector::row_cost(layout, path.axes) +
                      2.0 * static_cast<double>(path.shares.size()));
  // The last row holds the sum of the weights.
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(fits + 1, pass.stripes());
  pass.run(context, [&](Index stripe) {
    return [&, stripe, visitor = PathVisitor(layout, path, context.kernels)](
               Block& block, Index /*fold*/) mutable {
      const In weights = block.weights(1.0);
      visitor.add(block, weights, least_squares, out, &sums(0, stripe));
      sums(fits, stripe) += ConstColumn(weights.hi, block.count()).sum();
    };
  });
  Eigen::VectorXd errors = Eigen::VectorXd::Zero(fits);
  double weight = 0.0;
  for (Index stripe = 0; stripe < sums.cols(); ++stripe) {
    add_scaled(1.0, &sums(0, stripe), fits, errors.data());
    weight += sums(fits, stripe);
  }
  errors /= weight;
  return errors;
}

}  // namespace likelm
