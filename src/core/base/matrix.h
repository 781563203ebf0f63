// Dense and sparse matrices of extended numbers.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "core/base/context.h"
#include "core/base/memory.h"
#include "core/kernels/extended.h"

namespace likelm {

using Column = Eigen::Map<Eigen::ArrayXd>;
using ConstColumn = Eigen::Map<const Eigen::ArrayXd>;

// Starts at zero. Columns are padded to whole steps of rows, for the kernels.
class ExtendedMatrix {
 public:
  using Plane = Eigen::Map<Eigen::MatrixXd, 0, Eigen::OuterStride<>>;
  using ConstPlane = Eigen::Map<const Eigen::MatrixXd, 0, Eigen::OuterStride<>>;

  ExtendedMatrix() = default;
  ExtendedMatrix(Index rows, Index cols);
  explicit ExtendedMatrix(const Eigen::Ref<const Eigen::MatrixXd>& values);

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }

  Extended operator()(Index i, Index j = 0) const {
    const In at = in(i, j);
    return {*at.hi, *at.lo};
  }
  void set(Index i, Index j, Extended value) {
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

  ExtendedMatrix columns(const std::vector<Index>& which) const;
  ExtendedMatrix transposed() const;
  ExtendedMatrix& operator+=(const ExtendedMatrix& other);
  // Exact when `power` is a power of two.
  ExtendedMatrix& operator*=(double power);
  void scale_column(Index j, double power);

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

template <class Number>
struct EntryOf {
  Index row;
  Number value;
};
template <class Number>
using ColumnOf = std::vector<EntryOf<Number>>;
template <class Number>
using ColumnsOf = std::vector<ColumnOf<Number>>;

using Entry = EntryOf<Extended>;
using SparseColumn = std::vector<Entry>;
using SparseMatrix = std::vector<SparseColumn>;

// The same column in another precision.
template <class To, class From>
ColumnOf<To> converted(const ColumnOf<From>& column) {
  ColumnOf<To> result;
  result.reserve(column.size());
  for (const auto& [row, value] : column) result.push_back({row, To(value)});
  return result;
}

ExtendedMatrix to_dense(const SparseMatrix& matrix, Index rows);

// a' b[, j]
Extended dot(const SparseColumn& a, const ExtendedMatrix& b, Index j = 0);

// out[, j] += factor a b, on the first padded(rows) rows
void add_columns(const ExtendedMatrix& a, const SparseColumn& b,
                 Extended factor, Index rows, ExtendedMatrix& out, Index j,
                 const Context& context);

// a b
ExtendedMatrix product(const ExtendedMatrix& a, const ExtendedMatrix& b,
                       Precision precision, const Context& context);
// The same, and with a sparse matrix, in extended arithmetic.
ExtendedMatrix product(const ExtendedMatrix& a, const ExtendedMatrix& b,
                       const Context& context);
ExtendedMatrix product(const ExtendedMatrix& a, const SparseMatrix& b,
                       const Context& context);
ExtendedMatrix product(const SparseMatrix& a, Index rows,
                       const ExtendedMatrix& b);

// a' b
ExtendedMatrix cross(const ExtendedMatrix& a, const ExtendedMatrix& b,
                     Precision precision, const Context& context);

// a' a, rounded to doubles.
Eigen::MatrixXd gram(const ExtendedMatrix& a, Precision precision,
                     const Context& context);

// a upper^-1, for a triangular `upper`. Where a row of `upper` is zero, that
// column of the result is what the earlier columns leave of a's, undivided.
ExtendedMatrix divide(ExtendedMatrix a, const ExtendedMatrix& upper,
                      Precision precision, const Context& context);

}  // namespace likelm
