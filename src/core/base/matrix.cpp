#include "core/base/matrix.h"

#include <algorithm>
#include <stdexcept>

#include "core/base/dense.h"

namespace likelm {
namespace {

// Runs work(first row) for each step of rows of a matrix.
void for_each_row_step(Index rows, double operations, const Context& context,
                       const std::function<void(Index)>& work) {
  const Index steps = padded(rows) / kRowStep;
  const Index tasks = task_count(operations, steps);
  context.run(tasks, [&](Index task, const Tick& tick) {
    for (Index step = task; step < steps; step += tasks) {
      tick(static_cast<double>(step) / static_cast<double>(steps));
      work(step * kRowStep);
    }
  });
}

double product_cost(const ExtendedMatrix& a, const ExtendedMatrix& b) {
  return static_cast<double>(a.rows() * a.cols()) *
         static_cast<double>(b.cols());
}

// a' b. With `lower`, entries above the diagonal may be left out.
ExtendedMatrix cross_sums(const ExtendedMatrix& a, const ExtendedMatrix& b,
                          bool lower, const Arithmetic& loops,
                          const Context& context) {
  ExtendedMatrix sums(a.cols(), b.cols());
  for_each_row_step(a.cols(), product_cost(a, b), context, [&](Index first) {
    const Index end = std::min(first + kRowStep, a.cols());
    loops.cross(a.in(0, first), end - first, b.in(), lower ? end : b.cols(),
                padded(a.rows()), false, sums.out(first));
  });
  return sums;
}

}  // namespace

// One more cache line keeps neighbouring columns out of each other's cache
// sets, and lets a kernel write a whole vector from any row.
ExtendedMatrix::ExtendedMatrix(Index rows, Index cols)
    : rows_(rows),
      cols_(cols),
      stride_(padded(rows) + kMostLanes),
      values_(2 * stride_ * cols) {}

ExtendedMatrix::ExtendedMatrix(const Eigen::Ref<const Eigen::MatrixXd>& values)
    : ExtendedMatrix(values.rows(), values.cols()) {
  for (Index j = 0; j < cols_; ++j) {
    std::copy_n(values.data() + j * values.outerStride(), rows_, out(0, j).hi);
  }
}

ExtendedMatrix ExtendedMatrix::columns(const std::vector<Index>& which) const {
  ExtendedMatrix part(rows_, static_cast<Index>(which.size()));
  for (Index j = 0; j < part.cols(); ++j) {
    const In from = in(0, which[j]);
    std::copy_n(from.hi, rows_, part.out(0, j).hi);
    std::copy_n(from.lo, rows_, part.out(0, j).lo);
  }
  return part;
}

ExtendedMatrix ExtendedMatrix::transposed() const {
  ExtendedMatrix result(cols_, rows_);
  for (Index i = 0; i < rows_; ++i) {
    for (Index j = 0; j < cols_; ++j) result.set(j, i, (*this)(i, j));
  }
  return result;
}

ExtendedMatrix& ExtendedMatrix::operator+=(const ExtendedMatrix& other) {
  for (Index j = 0; j < cols_; ++j) {
    for (Index i = 0; i < rows_; ++i) set(i, j, (*this)(i, j) + other(i, j));
  }
  return *this;
}

ExtendedMatrix& ExtendedMatrix::operator*=(double power) {
  for (Index j = 0; j < cols_; ++j) scale_column(j, power);
  return *this;
}

void ExtendedMatrix::scale_column(Index j, double power) {
  Column(out(0, j).hi, rows_) *= power;
  Column(out(0, j).lo, rows_) *= power;
}

ExtendedMatrix to_dense(const SparseMatrix& matrix, Index rows) {
  ExtendedMatrix dense(rows, static_cast<Index>(matrix.size()));
  for (Index j = 0; j < dense.cols(); ++j) {
    for (const Entry& entry : matrix[j]) dense.set(entry.row, j, entry.value);
  }
  return dense;
}

Extended dot(const SparseColumn& a, const ExtendedMatrix& b, Index j) {
  // Most columns of a basis pick out one row.
  if (a.size() == 1 && a[0].value.hi == 1.0 && a[0].value.lo == 0.0) {
    return b(a[0].row, j);
  }
  Extended sum{};
  for (const Entry& entry : a) sum = sum + entry.value * b(entry.row, j);
  return sum;
}

void add_columns(const ExtendedMatrix& a, const SparseColumn& b,
                 Extended factor, Index rows, ExtendedMatrix& out, Index j,
                 const Context& context) {
  for (const Entry& entry : b) {
    const Extended coef = factor * entry.value;
    context.kernels.extended.combine(a.in(0, entry.row), 1,
                                     {&coef.hi, &coef.lo, 0}, 1, padded(rows),
                                     out.out(0, j));
  }
}

ExtendedMatrix product(const ExtendedMatrix& a, const ExtendedMatrix& b,
                       Precision precision, const Context& context) {
  if (a.cols() != b.rows()) {
    throw std::invalid_argument("matrices do not conform");
  }
  ExtendedMatrix result(a.rows(), b.cols());
  for_each_row_step(a.rows(), product_cost(a, b), context, [&](Index row) {
    arithmetic(context.kernels, precision)
        .combine(a.in(row), a.cols(), b.in(), b.cols(), kRowStep,
                 result.out(row));
  });
  return result;
}

ExtendedMatrix product(const ExtendedMatrix& a, const ExtendedMatrix& b,
                       const Context& context) {
  return product(a, b, Precision::kExtended, context);
}

ExtendedMatrix product(const ExtendedMatrix& a, const SparseMatrix& b,
                       const Context& context) {
  ExtendedMatrix result(a.rows(), static_cast<Index>(b.size()));
  for (Index j = 0; j < result.cols(); ++j) {
    add_columns(a, b[j], extend(1.0), a.rows(), result, j, context);
  }
  return result;
}

ExtendedMatrix product(const SparseMatrix& a, Index rows,
                       const ExtendedMatrix& b) {
  ExtendedMatrix result(rows, b.cols());
  for (Index j = 0; j < b.cols(); ++j) {
    for (Index k = 0; k < b.rows(); ++k) {
      for (const Entry& entry : a.at(k)) {
        result.set(entry.row, j, result(entry.row, j) + entry.value * b(k, j));
      }
    }
  }
  return result;
}

ExtendedMatrix cross(const ExtendedMatrix& a, const ExtendedMatrix& b,
                     Precision precision, const Context& context) {
  if (a.rows() != b.rows()) {
    throw std::invalid_argument("matrices do not conform");
  }
  return cross_sums(a, b, false, arithmetic(context.kernels, precision),
                    context);
}

Eigen::MatrixXd gram(const ExtendedMatrix& a, Precision precision,
                     const Context& context) {
  const Arithmetic& loops = arithmetic(context.kernels, precision);
  return symmetric(cross_sums(a, a, true, loops, context).hi());
}

ExtendedMatrix divide(ExtendedMatrix a, const ExtendedMatrix& upper,
                      Precision precision, const Context& context) {
  const Arithmetic& loops = arithmetic(context.kernels, precision);
  if (precision == Precision::kPlain) a.lo().setZero();
  // x_j = (a_j - x[, 0:j] upper[0:j, j]) / upper_jj, and rows are independent.
  for_each_row_step(a.rows(), product_cost(a, upper), context, [&](Index row) {
    const Index height = std::min(kRowStep, a.rows() - row);
    Index first = 0;
    const auto is_zero = [&](Index j) {
      const double* x = a.in(row, j).hi;
      return std::all_of(x, x + height, [](double v) { return v == 0.0; });
    };
    while (first < a.cols() && is_zero(first)) ++first;
    for (Index j = first; j < a.cols(); ++j) {
      const Extended pivot = upper(j, j);
      const Extended factor =
          extend(-1.0) / (pivot.hi == 0.0 ? extend(1.0) : pivot);
      loops.scale(-1.0, 0.0, kRowStep, a.out(row, j));
      loops.combine(a.in(row, first), j - first, upper.in(first, j), 1,
                    kRowStep, a.out(row, j));
      loops.scale(factor.hi, factor.lo, kRowStep, a.out(row, j));
    }
  });
  return a;
}

}  // namespace likelm
