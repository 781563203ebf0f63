#include "core/solve/cholesky.h"

#include <algorithm>

#include "core/base/dense.h"
#include "core/design/rounding.h"

namespace likelm {
namespace {

constexpr Index kPanel = kRowStep;

// Makes R a panel of rows at a time. The panel is held transposed and negated,
// so that its rows are contiguous and every update is an addition.
class Factorizer {
 public:
  Factorizer(const Moments& moments, const SparseMatrix& working,
             const Eigen::VectorXd& sizes, const Context& context)
      : moments_(moments),
        working_(working),
        size_(static_cast<Index>(working.size())),
        sizes_(sizes),
        context_(context),
        result_{ExtendedMatrix(size_, size_), Eigen::VectorXd::Zero(size_)},
        panel_(size_, std::min(kPanel, size_)),
        growth_(Eigen::VectorXd::Zero(size_)) {}

  Cholesky run() && {
    for (Index first = 0; first < size_; first += kPanel) {
      const Index height = std::min(kPanel, size_ - first);
      start_panel(first, height);
      for (Index k = 0; k < height; ++k) finish_row(first, k);
      store_panel(first, height);
    }
    return std::move(result_);
  }

 private:
  // panel = R[0:first, ]' R[0:first, first:] - G[, first:], from row `first`.
  void start_panel(Index first, Index height) {
    const Index steps = padded(size_ - first) / kRowStep;
    const Index depth = padded(kept_end_);
    const Index tasks = task_count(
        static_cast<double>((size_ - first) * height * depth) *
            (moments_.precision == Precision::kExtended ? 4.0 : 0.25),
        steps);
    ExtendedMatrix column(moments_.sums.rows(), 1);
    for (Index k = 0; k < height; ++k) {
      column.hi().setZero();
      column.lo().setZero();
      add_columns(moments_.sums, working_[first + k],
                  extend(-moments_.weight_scale), column.rows(), column, 0,
                  context_);
      for (Index j = first; j < size_; ++j) {
        panel_.set(j, k, dot(working_[j], column));
      }
    }
    context_.run(tasks, [&](Index task, const Tick& /*tick*/) {
      const Index begin = first + steps * task / tasks * kRowStep;
      const Index end =
          std::min(size_, first + steps * (task + 1) / tasks * kRowStep);
      const ExtendedMatrix& upper = result_.upper;
      arithmetic(context_.kernels, moments_.precision)
          .gram(upper.in(0, begin), end - begin, upper.in(0, first), height,
                depth, false, panel_.out(begin), {});
    });
    context_.poll(static_cast<double>(first) / static_cast<double>(size_));
  }

  // Turns the panel's column k into row first + k of R.
  void finish_row(Index first, Index k) {
    const Arithmetic& loops = context_.kernels.extended;
    const Index j = first + k;
    const Index rows = padded(size_ - first);
    ExtendedMatrix& upper = result_.upper;
    for (Index i = 0; i < k; ++i) upper.set(first + i, j, panel_(j, i));
    loops.combine(panel_.in(first), k, upper.in(first, j), 1, rows,
                  panel_.out(first, k));

    const Extended square = -panel_(j, k);
    if (!std::isfinite(square.hi)) throw OutOfRange();
    const Extended norm = square.hi > 0.0 ? square_root(square) : Extended{};
    const bool kept = is_kept(j, norm.hi);
    const Extended factor = kept ? extend(-1.0) / norm : Extended{};
    loops.scale(factor.hi, factor.lo, rows, panel_.out(first, k));
    if (!kept) return;
    upper.set(j, j, norm);
    kept_end_ = j + 1;
    ++rank_;
  }

  bool is_kept(Index j, double norm) {
    const double* above = result_.upper.in(0, j).hi;
    // An upper bound that costs O(j) settles most columns.
    double size = sizes_[j] + absolute_inner(above, growth_.data(), kept_end_);
    const bool full = static_cast<double>(rank_) >= moments_.count;
    if (full || !(norm > kAliasing * size)) {
      const Eigen::VectorXd coef =
          solve(result_.upper, ConstColumn(above, kept_end_));
      size = sizes_[j] + absolute_inner(coef.data(), sizes_.data(), kept_end_);
    }
    result_.tolerance[j] = kAliasing * size;
    if (full || !(norm > kAliasing * size)) return false;
    growth_[j] = size / norm;
    return true;
  }

  void store_panel(Index first, Index height) {
    const Index next = first + height;
    ExtendedMatrix& upper = result_.upper;
    upper.hi().block(first, next, height, size_ - next) =
        panel_.hi().block(next, 0, size_ - next, height).transpose();
    if (moments_.precision == Precision::kExtended) {
      upper.lo().block(first, next, height, size_ - next) =
          panel_.lo().block(next, 0, size_ - next, height).transpose();
    } else {
      upper.lo().block(first, first, height, height).setZero();
    }
  }

  const Moments& moments_;
  const SparseMatrix& working_;
  Index size_;
  const Eigen::VectorXd& sizes_;
  const Context& context_;
  Cholesky result_;
  ExtendedMatrix panel_;
  Eigen::VectorXd growth_;  // bounds (s_k + sum |c| s) / R_kk for kept columns
  Index kept_end_ = 0;      // rows of R from here on are zero so far
  Index rank_ = 0;
};

}  // namespace

Cholesky cholesky(const Moments& moments, const SparseMatrix& working,
                  const Eigen::VectorXd& sizes, const Context& context) {
  // Columns of empty cells are aliased at no cost, and they can be most.
  const Eigen::VectorXd norms = magnitudes(working, moments.norms());
  if (std::count(norms.data(), norms.data() + norms.size(), 0.0) == 0) {
    return Factorizer(moments, working, sizes, context).run();
  }
  std::vector<Index> places;
  SparseMatrix filled;
  Eigen::VectorXd filled_sizes(norms.size());
  for (Index j = 0; j < norms.size(); ++j) {
    if (norms[j] == 0.0) continue;
    filled_sizes[static_cast<Index>(places.size())] = sizes[j];
    places.push_back(j);
    filled.push_back(working[j]);
  }
  const Cholesky part =
      Factorizer(moments, filled, filled_sizes, context).run();
  Cholesky whole = {ExtendedMatrix(norms.size(), norms.size()),
                    kAliasing * sizes};
  for (Index j = 0; j < part.upper.cols(); ++j) {
    whole.tolerance[places[j]] = part.tolerance[j];
    for (Index i = 0; i <= j; ++i) {
      whole.upper.set(places[i], places[j], part.upper(i, j));
    }
  }
  return whole;
}

Eigen::VectorXd solve(const ExtendedMatrix& upper, Eigen::VectorXd x) {
  const auto r = upper.hi();
  for (Index j = x.size() - 1; j >= 0; --j) {
    x[j] = r(j, j) == 0.0 ? 0.0 : x[j] / r(j, j);
    if (x[j] != 0.0) add_scaled(-x[j], upper.in(0, j).hi, j, x.data());
  }
  return x;
}

Eigen::VectorXd solve_transposed(const ExtendedMatrix& upper,
                                 Eigen::VectorXd x) {
  const auto r = upper.hi();
  for (Index j = 0; j < x.size(); ++j) {
    x[j] = r(j, j) == 0.0
               ? 0.0
               : (x[j] - inner(upper.in(0, j).hi, x.data(), j)) / r(j, j);
  }
  return x;
}

}  // namespace likelm
