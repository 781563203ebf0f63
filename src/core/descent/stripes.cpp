#include "core/descent/stripes.h"

#include <algorithm>
#include <numeric>

#include "core/base/dense.h"
#include "core/base/matrix.h"

namespace likelm::descent {
namespace {

using Eigen::VectorXd;

// Cutting a stripe out of sparse columns reads all of their indices.
constexpr Index kMostStripes = 4;

In view(const double* values, Index stride = 0) {
  return {values, values, stride};
}

// The kernels take the whole steps of rows, and the last few are done apart.
class DenseStripe : public Stripe {
 public:
  DenseStripe(const Eigen::MatrixXd& whole, Index first, Index count,
              const Kernels& kernels)
      : x_(view(whole.data() + first, whole.rows())),
        cols_(whole.cols()),
        body_(count / kRowStep * kRowStep),
        tail_(count - body_),
        loops_(kernels.plain) {}

  void times(const double* u, double* out) const override {
    // As many columns as the processor will fetch ahead at once.
    constexpr Index kColumns = 8;
    for (Index j = 0; j < cols_; j += kColumns) {
      loops_.combine(x_.from(0, j), std::min(kColumns, cols_ - j), view(u + j),
                     1, body_, {out, out, 0});
    }
    for (Index j = 0; j < cols_; ++j) {
      add_scaled(u[j], x_.from(body_, j).hi, tail_, out + body_);
    }
  }

  void transpose_times(const double* r, double* out) const override {
    ExtendedMatrix sums(cols_, 1);
    loops_.cross(x_, cols_, view(r), 1, body_, false, sums.out());
    for (Index j = 0; j < cols_; ++j) {
      out[j] += sums(j).hi + inner(x_.from(body_, j).hi, r + body_, tail_);
    }
  }

 private:
  In x_;
  Index cols_;
  Index body_;
  Index tail_;
  const Arithmetic& loops_;
};

// Stored by rows, both products run through the n-vector in order and jump
// about only in the p-vector, which is more likely to fit in cache.
class SparseStripe : public Stripe {
 public:
  SparseStripe(const SparseView& whole, Index first, Index count)
      : count_(count), starts_(count + 2) {
    const auto for_each_entry = [&](const auto& visit) {
      for (int j = 0; j < whole.cols; ++j) {
        for (int at = whole.starts[j]; at < whole.starts[j + 1]; ++at) {
          const Index i = whole.row_of[at] - first;
          if (i >= 0 && i < count) visit(i, j, at);
        }
      }
    };
    for_each_entry([&](Index i, int, int) { ++starts_[i + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    columns_.resize(starts_.back());
    values_.resize(starts_.back());
    // Filling row i moves starts_[i + 1] from its start to its end.
    for_each_entry([&](Index i, int j, int at) {
      const int to = starts_[i + 1]++;
      columns_[to] = j;
      values_[to] = whole.values[at];
    });
  }

  void times(const double* u, double* out) const override {
    for (Index i = 0; i < count_; ++i) {
      double sum = 0.0;
      for (Index at = starts_[i]; at < starts_[i + 1]; ++at) {
        sum += values_[at] * u[columns_[at]];
      }
      out[i] += sum;
    }
  }

  void transpose_times(const double* r, double* out) const override {
    for (Index i = 0; i < count_; ++i) {
      const double factor = r[i];
      for (Index at = starts_[i]; at < starts_[i + 1]; ++at) {
        out[columns_[at]] += values_[at] * factor;
      }
    }
  }

 private:
  Index count_;
  std::vector<int> starts_;
  std::vector<int> columns_;
  VectorXd values_;
};

}  // namespace

Stripes::Stripes(Index rows, Index cols, Index entries, const Context& context)
    : rows_(rows),
      cols_(cols),
      context_(context),
      stripes_(task_count(static_cast<double>(entries), kMostStripes)) {}

Stripes::Stripes(const Eigen::MatrixXd& whole, const Context& context)
    : Stripes(whole.rows(), whole.cols(), whole.size(), context) {
  for_each([&](Index s, Index first, Index count) {
    stripes_[s] =
        std::make_unique<DenseStripe>(whole, first, count, context.kernels);
  });
}

Stripes::Stripes(const SparseView& whole, const Context& context)
    : Stripes(whole.rows, whole.cols, whole.entries(), context) {
  for_each([&](Index s, Index first, Index count) {
    stripes_[s] = std::make_unique<SparseStripe>(whole, first, count);
  });
}

VectorXd Stripes::times(const VectorXd& u) const {
  VectorXd product(rows_);
  for_each([&](Index s, Index first, Index count) {
    std::fill_n(product.data() + first, count, 0.0);
    stripes_[s]->times(u.data(), product.data() + first);
  });
  return product;
}

VectorXd Stripes::transpose_times(const VectorXd& r) const {
  std::vector<VectorXd> parts(stripes_.size());
  for_each([&](Index s, Index first, Index /*count*/) {
    parts[s] = VectorXd::Zero(cols_);
    stripes_[s]->transpose_times(r.data() + first, parts[s].data());
  });
  for (std::size_t s = 1; s < parts.size(); ++s) {
    add_scaled(1.0, parts[s], parts[0]);
  }
  return std::move(parts[0]);
}

void Stripes::for_each(
    const std::function<void(Index s, Index first, Index count)>& work) const {
  const auto count = static_cast<Index>(stripes_.size());
  context_.run(count, [&](Index s, const Tick& /*tick*/) {
    const Index first = rows_ * s / count;
    work(s, first, rows_ * (s + 1) / count - first);
  });
}

}  // namespace likelm::descent
