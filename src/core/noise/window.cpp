#include "core/noise/window.h"

#include <algorithm>

namespace likelm::noise {
namespace {

Map mean_map(const Problem& problem, const Point& point,
             const Context& context) {
  Eigen::MatrixXd outputs(point.root.rows(), point.root.cols() + 1);
  outputs.leftCols(point.root.cols()) = point.root;
  outputs.rightCols(1) = -point.step;
  const Map& basis = problem.mean.map;
  return {product(basis.values, ExtendedMatrix(outputs), context),
          basis.precision};
}

}  // namespace

Setting::Setting(const Problem& problem, const Point& point,
                 const Context& context)
    : problem(problem),
      point(point),
      kernels(context.kernels),
      mean(problem.mean.design),
      log_sd(problem.log_sd.design),
      map(mean_map(problem, point, context)),
      series(point.theta.tail(problem.order), problem.gaps) {}

Window::Window(const Setting& setting)
    : setting_(setting),
      mean_block_(setting.mean, setting.problem.mean.data,
                  arithmetic(setting.kernels, setting.map.precision)),
      sd_block_(
          setting.log_sd, setting.problem.log_sd.data,
          arithmetic(setting.kernels, setting.problem.log_sd.map.precision)),
      mean_(setting.mean, setting.map, setting.map.values.cols(),
            setting.kernels),
      sd_(setting.log_sd, setting.problem.log_sd.map, setting.problem.scales(),
          setting.kernels),
      scaled_(Block::kRows,
              setting.map.values.cols() + setting.problem.scales()),
      scales_(Block::kRows, 1),
      slopes_(Eigen::MatrixXd::Zero(Block::kRows, setting.problem.scales())),
      scratch_(setting.problem.order == 1 ? Block::kRows : 1) {}

void Window::load(Index first, Index count) {
  const Problem& problem = setting_.problem;
  lead_ = std::min(problem.order, first);
  count_ = count;
  const Index used = lead_ + count;
  mean_block_.load(first - lead_, used);
  sd_block_.load(first - lead_, used);
  set_scales(first - lead_);
  if (problem.order > 0) set_runs(first);

  const Arithmetic& loops = setting_.kernels.plain;
  const Index p = problem.coefficients();
  const ExtendedMatrix& columns = mean_.apply(mean_block_, 0, p + 1);
  for (Index j = 0; j <= p; ++j) {
    loops.multiply(columns.in(0, j), scales_.in(), rows(), scaled_.out(0, j));
  }
  auto residuals = scaled_.hi().col(p).array();
  residuals.head(used) += scales_.hi().col(0).head(used).array() *
                          ConstColumn(problem.residuals + first - lead_, used);
  scaled_.hi().rightCols(slopes_.cols()) =
      slopes_.array().colwise() * residuals;
}

void Window::set_scales(Index first) {
  const Problem& problem = setting_.problem;
  const Eigen::VectorXd& theta = setting_.point.theta;
  const Index used = lead_ + count_;
  const Index terms = problem.log_sd.map.values.cols();
  slopes_.leftCols(terms) = -sd_.apply(sd_block_, 0, terms).hi();
  auto scales = scales_.hi().col(0).head(used);
  scales.noalias() = slopes_.topLeftCorner(used, terms) * theta.head(terms);
  if (problem.proportional != nullptr) {
    const Eigen::ArrayXd ratio =
        (std::exp(theta[terms]) *
         ConstColumn(problem.proportional + first, used))
            .square();
    slopes_.col(terms).head(used) = -ratio / (1.0 + ratio);
    scales.array() -= 0.5 * (1.0 + ratio).log();
  }
  log_sd_ = -scales.tail(count_).sum();
  least_log_sd_ = -scales.maxCoeff();
  scales = scales.array().exp();
  if (!problem.mean.data.weights.absent()) {
    scales.array() *= ConstColumn(mean_block_.weights(1.0).hi, used).sqrt();
  }
  scales_.hi().bottomRows(Block::kRows - used).setZero();
}

void Window::set_runs(Index first) {
  const Autoregression& series = setting_.series;
  runs_.clear();
  for (Index i = 0; i < count_; ++i) {
    if (i > 0 && series.repeats(first + i)) {
      ++runs_.back().count;
    } else {
      Filter& scratch = scratch_[i % scratch_.size()];
      runs_.push_back({lead_ + i, 1, series.filter(first + i, scratch)});
    }
  }
}

void Window::filter(Index k, const ConstValues& in, Values out) const {
  out.topRows(lead_).setZero();
  out.bottomRows(out.rows() - lead_ - count_).setZero();
  for (const auto& [first, count, row] : runs_) {
    auto own = out.middleRows(first, count);
    own = row.taps(0, k) * in.middleRows(first, count);
    for (Index m = 1; m < row.taps.rows(); ++m) {
      own += row.taps(m, k) * in.middleRows(first - m, count);
    }
  }
}

void Window::filter_back(Index k, const ConstValues& in, Values out) const {
  out.setZero();
  for (const auto& [first, count, row] : runs_) {
    for (Index m = 0; m < row.taps.rows(); ++m) {
      out.middleRows(first - m, count) +=
          row.taps(m, k) * in.middleRows(first, count);
    }
  }
}

}  // namespace likelm::noise
