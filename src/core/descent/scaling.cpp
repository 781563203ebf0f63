#include "core/descent/scaling.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/dense.h"

namespace likelm::descent {

namespace {

// Differences under 64 u, relative to the data, are taken to be its rounding.
constexpr double kRounding = 32 * std::numeric_limits<double>::epsilon();

bool all_equal(const Entries& x, double value) {
  return std::all_of(x.data(), x.data() + x.size(),
                     [value](double each) { return each == value; });
}

}  // namespace

Scaling::Scaling(const std::vector<Entries>& columns,
                 Eigen::VectorXd& response) {
  const Eigen::Index n = response.size();
  const auto constant =
      std::find_if(columns.begin(), columns.end(), [n](const Entries& x) {
        return x.size() == n && x[0] != 0 && all_equal(x, x[0]);
      });
  const bool centre = constant != columns.end();
  if (centre) {
    intercept_ = constant - columns.begin();
    intercept_value_ = (*constant)[0];
  }
  // A sparse column is not centred: that would fill it in, and its zeros keep
  // it from being nearly constant anyway.
  columns_.reserve(columns.size());
  for (const Entries& x : columns) {
    columns_.push_back(standardize(x, centre && x.size() == n));
  }
  response_ = standardize(Entries(response.data(), n), centre);
}

Eigen::VectorXd Scaling::coef(const Eigen::VectorXd& standard) const {
  Eigen::VectorXd coef(standard.size());
  double shift = response_.shift;  // mean(y) - sum_j mean(x_j) w_j
  for (Eigen::Index j = 0; j < coef.size(); ++j) {
    const Column& x = columns_[j];
    if (x.norm == 0) {
      coef[j] = std::numeric_limits<double>::quiet_NaN();
      continue;
    }
    coef[j] = standard[j] * response_.scale / x.scale;
    if (x.shift != 0) shift -= x.shift * coef[j];
  }
  if (intercept_ >= 0) coef[intercept_] += shift / intercept_value_;
  return coef;
}

double Scaling::rounding(const Eigen::VectorXd& coef) const {
  double size = response_.norm;  // |y| + sum_j |w_j| |x_j|
  for (Eigen::Index j = 0; j < coef.size(); ++j) {
    if (columns_[j].norm > 0) size += std::abs(coef[j]) * columns_[j].norm;
  }
  return kRounding * size;
}

Scaling::Column Scaling::standardize(Entries x, bool centre) {
  if (all_equal(x, 0)) return {};
  const double norm = safe_norm(x.data(), x.size());
  Column column{norm, 0, norm};
  if (centre) {
    // Taken from the first entry, the mean of a constant is exact.
    Eigen::ArrayXd centred = x - x[0];
    const double mean = x[0] + centred.mean();
    centred = x - mean;
    const double centred_norm = safe_norm(centred.data(), x.size());
    if (centred_norm > kRounding * norm) column = {norm, mean, centred_norm};
  }
  x = (x - column.shift) / column.scale;
  return column;
}

}  // namespace likelm::descent
