#include "core/model/spectrum.h"

#include <algorithm>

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
  for (Index j = 0; j < rows.cols(); ++j) {
    for (Index k = 0; k < rows.rows(); ++k) rows(k, j) = x(which[k], j);
  }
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
    if (!all_finite(found.coef_axes)) throw OutOfRange();
    return found;
  }

 private:
  bool diagonal() const { return prior_.root.cols() == 1; }

  MatrixXd times_root(MatrixXd x) const {
    if (!diagonal()) return times(x, prior_.root, context_);
    for (Index j = 0; j < x.cols(); ++j) {
      Column(x.data() + j * x.rows(), x.rows()) *= prior_.root(j, 0);
    }
    return x;
  }

  MatrixXd root_times(const MatrixXd& x) const {
    if (diagonal()) return scaled_rows(prior_.root.data(), x);
    return times(prior_.root, x, context_);
  }

  // Writes the flat coefficients that make up for what their rows lack.
  void solve_flat(const double* effects, const double* given,
                  double* coef) const {
    VectorXd lacking(flat_);
    for (Index i = 0; i < flat_; ++i) lacking[i] = effects[i] - given[i];
    std::copy_n(solve(root_, lacking).data(), flat_, coef);
  }

  void add_origin(const Design& design, const ExtendedMatrix& effects,
                  const Svd& svd, Spectrum& found) const {
    ExtendedMatrix coef(factor_.columns(), 1);
    std::copy_n(prior_.mean.data(), prior_.mean.size(), coef.out(flat_).hi);
    // What the prior mean has beyond the least-squares fit, in effects.
    ExtendedMatrix excess = product(root_, coef, context_);
    for (Index j = 0; j < excess.rows(); ++j) {
      excess.set(j, 0, excess(j) - effects(j));
    }
    found.effects = -cross(svd.left, take_rows(excess.hi(), shrunk_), context_);
    found.coef = coef.hi();
    const VectorXd none = VectorXd::Zero(flat_);
    solve_flat(none.data(), excess.in().hi, found.coef.data());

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
      for (Index i = 0; i < rank; ++i) {
        effects.hi()(shrunk_[i], free + k) = svd.left(i, k);
      }
    }

    MatrixXd& coef = found.coef_axes;
    coef.setZero(effects.rows(), effects.cols());
    coef.bottomRightCorner(svd.right.rows(), svd.right.cols()) =
        root_times(svd.right);
    for (Index k = 0; k < rank; ++k) {
      Column(&coef(0, free + k), coef.rows()) *= 1.0 / svd.values[k];
    }
    // The flat coefficients solve their own rows of root coef = effects.
    const MatrixXd given = times(root_.hi().topRows(flat_), coef, context_);
    for (Index k = 0; flat_ > 0 && k < coef.cols(); ++k) {
      solve_flat(effects.in(0, k).hi, &given(0, k), &coef(0, k));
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
