// A matrix as stripes of rows, whose products run on all threads.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <memory>
#include <vector>

#include "core/base/context.h"
#include "core/descent/descent.h"

namespace likelm::descent {

// Some rows of a matrix. Both products are added to `out`.
class Stripe {
 public:
  virtual ~Stripe() = default;
  virtual void times(const double* u, double* out) const = 0;
  virtual void transpose_times(const double* r, double* out) const = 0;
};

class Stripes {
 public:
  // A dense matrix is borrowed, and a sparse one is copied.
  Stripes(const Eigen::MatrixXd& whole, const Context& context);
  Stripes(const SparseView& whole, const Context& context);

  Index cols() const { return cols_; }
  Eigen::VectorXd times(const Eigen::VectorXd& u) const;
  Eigen::VectorXd transpose_times(const Eigen::VectorXd& r) const;

 private:
  Stripes(Index rows, Index cols, Index entries, const Context& context);
  void for_each(
      const std::function<void(Index s, Index first, Index count)>& work) const;

  Index rows_;
  Index cols_;
  const Context& context_;
  std::vector<std::unique_ptr<Stripe>> stripes_;
};

}  // namespace likelm::descent
