// The preconditioner, as a change of variables: z = (x - shift) / scale has
// length one, so neither the steps nor the test of convergence depend on units.
// Where a constant column spans the shifts, columns are centred too, which
// keeps years and timestamps from being nearly collinear with the intercept.
#pragma once

#include <Eigen/Core>
#include <vector>

namespace likelm::descent {

// A column's stored entries: all n of them, or a sparse column's few.
using Entries = Eigen::Map<Eigen::ArrayXd>;

class Scaling {
 public:
  // Standardises `columns` and `response` in place.
  Scaling(const std::vector<Entries>& columns, Eigen::VectorXd& response);

  // Coefficients of the given columns, from those of the standardised ones.
  Eigen::VectorXd coef(const Eigen::VectorXd& standard) const;

  // The length below which a residual of `coef` is the data's own rounding.
  double rounding(const Eigen::VectorXd& coef) const;

  double response_scale() const { return response_.scale; }

 private:
  struct Column {
    double norm = 0;  // |x|, unshifted
    double shift = 0;
    double scale = 0;  // |x - shift|
  };

  static Column standardize(Entries x, bool centre);

  std::vector<Column> columns_;
  Column response_;
  Eigen::Index intercept_ = -1;  // the first constant column, if there is one
  double intercept_value_ = 0;
};

}  // namespace likelm::descent
