#include "core/model/spectrum.h"

#include "core/base/dense.h"
#include "core/base/svd.h"
#include "core/solve/estimates.h"

namespace likelm {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// Row k of the result picks element which[k].
MatrixXd take_rows(const Eigen::Ref<const MatrixXd>& x,
                   const std::vector<Index>& which) {
  MatrixXd rows(which.size(), x.cols());
  for (Index k = 0; k < rows.rows(); ++k) rows.row(k) = x.row(which[k]);
  return rows;
}

class Decomposer {
 public:
  Decomposer(const Factor& factor, const Prior& prior, const Context& context)
      : factor_(factor),
        prior_(prior),
        context_(context),
        flat_(factor.columns() - prior.mean.size()),
        root_(root(factor, context)),
        coordinates_(coordinates(factor, Precision::kExtended, context)) {
    for (const Index j : factor.kept()) {
      (j < flat_ ? free_ : shrunk_).push_back(j);
    }
  }

  Spectrum run(const Design& design, const ExtendedMatrix& effects,
               bool complete) const {
    const MatrixXd seen = take_rows(root_.hi(), shrunk_);
    const Svd svd = decompose(times_root(seen.rightCols(prior_.mean.size())),
                              complete, context_);
    Spectrum found{};
    found.values = svd.values;
    for (const Index j : free_) {
      found.log_flat_volume += std::log(std::abs(root_(j, j).hi));
    }
    add_origin(design, effects, svd, found);
    add_axes(svd, found);
    if (!found.coef_axes.allFinite()) throw OutOfRange();
    return found;
  }

 private:
  bool diagonal() const { return prior_.root.cols() == 1; }

  MatrixXd times_root(const MatrixXd& x) const {
    if (diagonal()) return x * prior_.root.col(0).asDiagonal();
    return times(x, prior_.root, context_);
  }

  MatrixXd root_times(const MatrixXd& x) const {
    if (diagonal()) return prior_.root.col(0).asDiagonal() * x;
    return times(prior_.root, x, context_);
  }

  void add_origin(const Design& design, const ExtendedMatrix& effects,
                  const Svd& svd, Spectrum& found) const {
    ExtendedMatrix coef(factor_.columns(), 1);
    coef.hi().bottomRows(prior_.mean.size()) = prior_.mean;
    // What the prior mean has beyond the least-squares fit, in effects.
    ExtendedMatrix excess = product(root_, coef, context_);
    for (Index j = 0; j < excess.rows(); ++j) {
      excess.set(j, 0, excess(j) - effects(j));
    }
    found.effects = -cross(svd.left, take_rows(excess.hi(), shrunk_), context_);
    found.coef = coef.hi();
    found.coef.head(flat_) = -solve(root_, excess.hi().topRows(flat_));

    for (const Index j : free_) excess.set(j, 0, {});
    found.mean_map = mean_map(
        design, factor_,
        from_effects(factor_, target_column(design), effects, context_));
    found.mean_map.values += map_to(std::move(excess), coef);
  }

  void add_axes(const Svd& svd, Spectrum& found) const {
    const auto free = static_cast<Index>(free_.size());
    const Index rank = svd.values.size();
    ExtendedMatrix effects(factor_.columns(), free + svd.right.cols());
    for (Index k = 0; k < free; ++k) effects.hi()(free_[k], k) = 1.0;
    for (Index k = 0; k < rank; ++k) {
      effects.hi().row(shrunk_[k]).segment(free, rank) = svd.left.row(k);
    }

    MatrixXd& coef = found.coef_axes;
    coef.setZero(effects.rows(), effects.cols());
    coef.bottomRightCorner(svd.right.rows(), svd.right.cols()) =
        root_times(svd.right);
    coef.middleCols(free, rank) *= svd.values.cwiseInverse().asDiagonal();
    // The flat coefficients solve their own rows of root coef = effects.
    const MatrixXd lacking = effects.hi().topRows(flat_) -
                             times(root_.hi().topRows(flat_), coef, context_);
    for (Index k = 0; k < coef.cols(); ++k) {
      coef.col(k).head(flat_) = solve(root_, lacking.col(k));
    }
    if (free + rank < factor_.columns()) {
      found.kept_map = {product(coordinates_, effects, context_),
                        row_precision(factor_)};
    }
    found.axes_map = {map_to(std::move(effects), ExtendedMatrix(coef)),
                      row_precision(factor_)};
  }

  // The map to X coef, given effects = root coef. Only the aliased columns'
  // coefficients enter, since the rest can have lost digits that effects keep.
  ExtendedMatrix map_to(ExtendedMatrix effects,
                        const ExtendedMatrix& coef) const {
    for (Index j = 0; j < factor_.columns(); ++j) {
      if (!factor_.aliased(j)) continue;
      for (const auto& [row, value] : factor_.basis.change[j]) {
        if (!factor_.aliased(row)) continue;
        for (Index k = 0; k < coef.cols(); ++k) {
          effects.set(row, k, effects(row, k) + value * coef(j, k));
        }
      }
    }
    return product(coordinates_, effects, context_);
  }

  const Factor& factor_;
  const Prior& prior_;
  const Context& context_;
  Index flat_;
  ExtendedMatrix root_;
  ExtendedMatrix coordinates_;
  std::vector<Index> free_;    // the kept columns among the flat ones
  std::vector<Index> shrunk_;  // and among the others
};

}  // namespace

Spectrum spectrum(const Design& design, const Factor& factor,
                  const ExtendedMatrix& effects, const Prior& prior,
                  bool complete, const Context& context) {
  return Decomposer(factor, prior, context).run(design, effects, complete);
}

}  // namespace likelm
