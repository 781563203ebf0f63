// A matrix as stripes of rows, whose products run on all threads.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <optional>
#include <vector>

#include "core/base/context.h"

namespace likelm::descent {

template <class Stripe>
class Stripes {
 public:
  template <class Matrix>
  Stripes(const Matrix& whole, Index entries, const Context& context)
      : rows_(whole.rows()),
        cols_(whole.cols()),
        context_(context),
        stripes_(task_count(static_cast<double>(entries), kMostStripes)) {
    for_each([&](Index s, Index first, Index count) {
      stripes_[s].emplace(whole.middleRows(first, count));
    });
  }

  Index cols() const { return cols_; }

  Eigen::VectorXd times(const Eigen::VectorXd& u) const {
    Eigen::VectorXd product(rows_);
    for_each([&](Index s, Index first, Index count) {
      product.segment(first, count).noalias() = *stripes_[s] * u;
    });
    return product;
  }

  Eigen::VectorXd transpose_times(const Eigen::VectorXd& r) const {
    Eigen::MatrixXd parts(cols_, stripes_.size());
    for_each([&](Index s, Index first, Index count) {
      parts.col(s).noalias() =
          stripes_[s]->transpose() * r.segment(first, count);
    });
    return parts.rowwise().sum();
  }

 private:
  // Cutting a stripe out of sparse columns reads all of their indices.
  static constexpr Index kMostStripes = 4;

  void for_each(const std::function<void(Index s, Index first, Index count)>&
                    work) const {
    const auto count = static_cast<Index>(stripes_.size());
    context_.run(count, [&](Index s, const Tick& /*tick*/) {
      const Index first = rows_ * s / count;
      work(s, first, rows_ * (s + 1) / count - first);
    });
  }

  Index rows_;
  Index cols_;
  const Context& context_;
  std::vector<std::optional<Stripe>> stripes_;
};

}  // namespace likelm::descent
