#include "core/model/span.h"

#include <algorithm>
#include <utility>

#include "core/design/design.h"
#include "core/solve/cholesky.h"

namespace likelm {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// Beyond this ratio of the columns' sizes, their squares are not all doubles.
constexpr double kMostSizeRatio = 1e130;
// Rounding up to this many times a vector's own is not worth another round.
constexpr double kMostGrowth = 4.0;
// This many rows share each read of the basis, and of a cache line of x.
constexpr Index kRowsAtOnce = 8;

// L' x for the rows from `first`, as columns.
void gather_vectors(const ShrunkRows& rows, Index first, MatrixXd& vectors) {
  for (Index j = 0; j < vectors.rows(); ++j) {
    const double* x = rows.x.col(rows.columns[j]).data() + first;
    for (Index i = 0; i < vectors.cols(); ++i) {
      vectors(j, i) = x[i] * rows.root[j];
    }
  }
}

// Takes from v its part along the unit vector q, and returns that.
double take_out(const double* q, Index size, double* v) {
  const double part = inner(q, v, size);
  add_scaled(-part, q, size, v);
  return part;
}

double squared_norm(const MatrixXd& vectors, Index i) {
  const double* v = vectors.col(i).data();
  return inner(v, v, vectors.rows());
}

// Gram and Schmidt's method, with the largest vector next. Its errors in each
// element are on that element's own scale, however unequal the columns are.
class Orthogonalizer {
 public:
  Orthogonalizer(MatrixXd vectors, VectorXd tolerance, const Context& context)
      : vectors_(std::move(vectors)),
        tolerance_(std::move(tolerance)),
        context_(context),
        parts_(MatrixXd::Zero(vectors_.cols(), vectors_.cols())),
        norms_(vectors_.cols()),
        taken_(VectorXd::Zero(vectors_.cols())) {
    for (Index i = 0; i < vectors_.cols(); ++i) {
      waiting_.push_back(i);
      measure(i);
    }
  }

  // Sets `coordinates` and returns the basis, of at most `most` vectors.
  MatrixXd run(Index most, MatrixXd& coordinates) {
    while (!waiting_.empty() && rank() < most) {
      const Index i = *longest();
      const bool adds = settle(i);
      // It may have been the largest only by its rounding.
      if (adds && norms_[*longest()] > kMostGrowth * norms_[i]) continue;
      waiting_.erase(std::find(waiting_.begin(), waiting_.end(), i));
      if (!adds) continue;
      parts_(i, rank()) = least_ = norms_[i];
      vectors_.col(i) /= norms_[i];
      take_from_waiting(i);
      pivots_.push_back(i);
    }
    coordinates = parts_.leftCols(rank());
    MatrixXd basis(vectors_.rows(), rank());
    for (Index k = 0; k < rank(); ++k) basis.col(k) = vectors_.col(pivots_[k]);
    return basis;
  }

  double least() const { return least_; }

 private:
  Index rank() const { return static_cast<Index>(pivots_.size()); }

  std::vector<Index>::const_iterator longest() const {
    return std::max_element(
        waiting_.begin(), waiting_.end(),
        [this](Index a, Index b) { return norms_[a] < norms_[b]; });
  }

  void measure(Index i) { norms_[i] = std::sqrt(squared_norm(vectors_, i)); }

  bool is_rounding(Index i) const {
    for (Index j = 0; j < vectors_.rows(); ++j) {
      if (std::abs(vectors_(j, i)) > tolerance_[j]) return false;
    }
    return true;
  }

  // Takes from vector i its part along basis vector k, which is that `pivot`.
  void take(Index i, Index k, Index pivot) {
    const double part = take_out(vectors_.col(pivot).data(), vectors_.rows(),
                                 vectors_.col(i).data());
    parts_(i, k) += part;
    taken_[i] = std::hypot(taken_[i], part * norms_[pivot]);
  }

  // Makes vector i orthogonal to the basis. False if only rounding is left.
  bool settle(Index i) {
    for (double before = HUGE_VAL; !is_rounding(i);) {
      const double taken = std::exchange(taken_[i], 0.0);
      const bool gains = kMostGrowth * taken < before;
      if (!gains || taken <= kMostGrowth * norms_[i] * norms_[i]) return true;
      for (Index k = 0; k < rank(); ++k) take(i, k, pivots_[k]);
      measure(i);
      before = taken;
    }
    return false;
  }

  void take_from_waiting(Index pivot) {
    const auto count = static_cast<Index>(waiting_.size());
    const Index tasks =
        task_count(12.0 * static_cast<double>(count * vectors_.rows()),
                   count / kRowsAtOnce);
    context_.run(tasks, [&](Index task, const Tick& /*tick*/) {
      for (Index k = count * task / tasks; k < count * (task + 1) / tasks;
           ++k) {
        const Index i = waiting_[k];
        take(i, rank(), pivot);
        measure(i);
      }
    });
    context_.poll(static_cast<double>(rank()) /
                  static_cast<double>(vectors_.cols()));
  }

  MatrixXd vectors_;
  VectorXd tolerance_;
  const Context& context_;
  MatrixXd parts_;  // vectors by the basis
  VectorXd norms_;
  // A part leaves behind its rounding, which the rows magnify by the pivot's
  // norm. This adds up the parts times those norms, since the last round.
  VectorXd taken_;
  std::vector<Index> waiting_;
  std::vector<Index> pivots_;
  double least_ = HUGE_VAL;  // the last pivot's norm
};

// Takes the flat columns out of the vectors, and returns what they explained.
// The second round removes the rounding of a large mean.
MatrixXd take_out_flat(const DenseRef& flat, const VectorXd& weights,
                       MatrixXd& vectors) {
  const Index size = vectors.rows();
  MatrixXd along = MatrixXd::Zero(size, flat.cols());
  for (Index step = 0; step < 2 * flat.cols(); ++step) {
    const Index k = step % flat.cols();
    VectorXd part = VectorXd::Zero(size);
    for (Index i = 0; i < vectors.cols(); ++i) {
      add_scaled(weights[i] * flat(i, k), vectors.col(i).data(), size,
                 part.data());
    }
    for (Index i = 0; i < vectors.cols(); ++i) {
      add_scaled(-flat(i, k), part.data(), size, vectors.col(i).data());
    }
    add_scaled(1.0, part.data(), size, along.col(k).data());
  }
  return along;
}

}  // namespace

Spanned span_of(const ShrunkRows& rows, const VectorXd& weights,
                const Context& context) {
  const Index count = rows.x.rows();
  MatrixXd vectors(rows.root.size(), count);
  gather_vectors(rows, 0, vectors);
  VectorXd sizes = VectorXd::Zero(vectors.rows());
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < sizes.size(); ++j) {
      sizes[j] = std::max(sizes[j], std::abs(vectors(j, i)));
    }
  }
  const double unit = power_below(largest(sizes.data(), sizes.size()));
  for (Index j = 0; j < sizes.size(); ++j) {
    const double size = sizes[j] /= unit;
    if (!std::isfinite(size) || (size > 0.0 && size * kMostSizeRatio < 1.0)) {
      throw OutOfRange();
    }
  }
  Spanned found{};
  found.span.along = take_out_flat(rows.flat, weights, vectors);
  vectors /= unit;
  const double rounding = kAliasing * std::sqrt(static_cast<double>(count));
  Orthogonalizer method(std::move(vectors), rounding * sizes, context);
  found.span.basis = method.run(count - rows.flat.cols(), found.coordinates);
  found.coordinates *= unit;
  found.growth = std::sqrt(inner(sizes, sizes)) / method.least();
  return found;
}

Projected project(const ShrunkRows& rows, const DenseRef& along,
                  const DenseRef& basis, const Context& context) {
  const Index count = rows.x.rows();
  Projected found = {MatrixXd(count, basis.cols()), VectorXd(count)};
  const Index groups = (count + kRowsAtOnce - 1) / kRowsAtOnce;
  const Index tasks =
      task_count(8.0 * static_cast<double>(count * basis.size()), groups);
  context.run(tasks, [&](Index task, const Tick& tick) {
    for (Index group = task; group < groups; group += tasks) {
      tick(static_cast<double>(group) / static_cast<double>(groups));
      const Index first = group * kRowsAtOnce;
      MatrixXd vectors(basis.rows(), std::min(kRowsAtOnce, count - first));
      gather_vectors(rows, first, vectors);
      for (Index k = 0; k < along.cols(); ++k) {
        for (Index i = 0; i < vectors.cols(); ++i) {
          add_scaled(-rows.flat(first + i, k), along.col(k).data(),
                     along.rows(), vectors.col(i).data());
        }
      }
      for (Index k = 0; k < basis.cols(); ++k) {
        for (Index i = 0; i < vectors.cols(); ++i) {
          found.coordinates(first + i, k) = take_out(
              basis.col(k).data(), basis.rows(), vectors.col(i).data());
        }
      }
      for (Index i = 0; i < vectors.cols(); ++i) {
        found.beyond[first + i] = squared_norm(vectors, i);
      }
    }
  });
  return found;
}

}  // namespace likelm
