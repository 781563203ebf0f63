// Dense and sparse matrices of wide numbers.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "core/base/context.h"
#include "core/base/memory.h"
#include "core/kernels/wide.h"

namespace likelm {

// Starts at zero. Columns are padded to whole steps of rows, for the kernels.
class WideMatrix {
 public:
  using Plane = Eigen::Map<Eigen::MatrixXd, 0, Eigen::OuterStride<>>;
  using ConstPlane = Eigen::Map<const Eigen::MatrixXd, 0, Eigen::OuterStride<>>;

  WideMatrix() = default;
  WideMatrix(Index rows, Index cols);
  explicit WideMatrix(const Eigen::Ref<const Eigen::MatrixXd>& values);

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }

  Wide operator()(Index i, Index j = 0) const {
    const In at = in(i, j);
    return {*at.hi, *at.lo};
  }
  void set(Index i, Index j, Wide value) {
    const Out at = out(i, j);
    *at.hi = value.hi;
    *at.lo = value.lo;
  }

  // The nearest doubles, and what they leave over.
  Plane hi() { return {out().hi, rows_, cols_, {stride_}}; }
  Plane lo() { return {out().lo, rows_, cols_, {stride_}}; }
  ConstPlane hi() const { return {in().hi, rows_, cols_, {stride_}}; }
  ConstPlane lo() const { return {in().lo, rows_, cols_, {stride_}}; }

  // The part whose top left corner is (i, j), for a kernel.
  In in(Index i = 0, Index j = 0) const {
    return whole(values_.data()).from(i, j);
  }
  Out out(Index i = 0, Index j = 0) { return whole(values_.data()).from(i, j); }

  WideMatrix columns(const std::vector<Index>& which) const;
  WideMatrix transposed() const;
  WideMatrix& operator+=(const WideMatrix& other);
  // Exact when `power` is a power of two.
  WideMatrix& operator*=(double power);

 private:
  template <class Number>
  View<Number> whole(Number* start) const {
    return {start, start + cols_ * stride_, stride_};
  }

  Index rows_ = 0;
  Index cols_ = 0;
  Index stride_ = 0;
  Buffer values_;
};

struct Entry {
  Index row;
  Wide value;
};
using SparseColumn = std::vector<Entry>;
using SparseMatrix = std::vector<SparseColumn>;

WideMatrix to_dense(const SparseMatrix& matrix, Index rows);

// a' b[, j]
Wide dot(const SparseColumn& a, const WideMatrix& b, Index j = 0);

// out[, j] += factor a b, on the first padded(rows) rows
void add_columns(const WideMatrix& a, const SparseColumn& b, Wide factor,
                 Index rows, WideMatrix& out, Index j, const Context& context);

// a b
WideMatrix product(const WideMatrix& a, const WideMatrix& b,
                   const Context& context);
WideMatrix product(const WideMatrix& a, const SparseMatrix& b,
                   const Context& context);
WideMatrix product(const SparseMatrix& a, Index rows, const WideMatrix& b);

// a' a, rounded to doubles.
Eigen::MatrixXd gram(const WideMatrix& a, Precision precision,
                     const Context& context);

// a upper^-1, for a triangular `upper`. Where a row of `upper` is zero, that
// column of the result is what the earlier columns leave of a's, undivided.
WideMatrix divide(WideMatrix a, const WideMatrix& upper, Precision precision,
                  const Context& context);

}  // namespace likelm
