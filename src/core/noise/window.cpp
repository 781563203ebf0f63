#include "core/noise/window.h"

#include <algorithm>

#include "core/base/dense.h"

namespace likelm::noise {
namespace {

Map mean_map(const Problem& problem, const Point& point,
             const Context& context) {
  const Index p = point.root.cols();
  ExtendedMatrix outputs(point.root.rows(), p + 1);
  for (Index i = 0; i < outputs.rows(); ++i) {
    for (Index j = 0; j < p; ++j) outputs.set(i, j, extend(point.root(i, j)));
    outputs.set(i, p, extend(-point.step[i]));
  }
  const Map& basis = problem.mean.map;
  return {product(basis.values, outputs, context), basis.precision};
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
      mean_block_(setting.mean, setting.problem.mean.data, setting.kernels,
                  setting.map.precision),
      sd_block_(setting.log_sd, setting.problem.log_sd.data, setting.kernels,
                setting.problem.log_sd.map.precision),
      mean_(setting.mean, setting.map, setting.map.values.cols(),
            setting.kernels),
      sd_(setting.log_sd, setting.problem.log_sd.map, setting.problem.scales(),
          setting.kernels),
      scaled_(Block::kRows,
              setting.map.values.cols() + setting.problem.scales()),
      scales_(Block::kRows, 1),
      slopes_(Block::kRows, setting.problem.scales()),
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
  Column(scaled_.out(0, p).hi, used) +=
      ConstColumn(scales_.in().hi, used) *
      ConstColumn(problem.residuals + first - lead_, used);
  for (Index j = 0; j < slopes_.cols(); ++j) {
    loops.multiply(slopes_.in(0, j), scaled_.in(0, p), rows(),
                   scaled_.out(0, p + 1 + j));
  }
}

void Window::set_scales(Index first) {
  const Problem& problem = setting_.problem;
  const Arithmetic& loops = setting_.kernels.plain;
  const double* theta = setting_.point.theta.data();
  const Index used = lead_ + count_;
  const Index terms = problem.log_sd.map.values.cols();
  const ExtendedMatrix& z = sd_.apply(sd_block_, 0, terms);
  for (Index j = 0; j < terms; ++j) {
    loops.standardize(z.in(0, j).hi, 0.0, -1.0, rows(), slopes_.out(0, j));
  }
  double* logs = scales_.out().hi;
  std::fill_n(logs, rows(), 0.0);
  loops.combine(slopes_.in(), terms, {theta, theta, 0}, 1, rows(),
                scales_.out());
  if (problem.proportional != nullptr) {
    const double share = std::exp(theta[terms]);
    double* slope = slopes_.out(0, terms).hi;
    for (Index i = 0; i < used; ++i) {
      const double part = share * problem.proportional[first + i];
      slope[i] = -part * part / (1.0 + part * part);
      logs[i] -= 0.5 * std::log(1.0 + part * part);
    }
  }
  log_sd_ = -Column(logs + lead_, count_).sum();
  Column scales(logs, used);
  least_log_sd_ = -scales.maxCoeff();
  scales = scales.exp();
  if (!problem.mean.data.weights.absent()) {
    scales *= ConstColumn(mean_block_.weights(1.0).hi, used).sqrt();
  }
  std::fill(logs + used, logs + rows(), 0.0);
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

void Window::filter(Index k, In in, Index cols, Out out) const {
  add_taps(k, in, cols, out, false);
}

void Window::filter_back(Index k, In in, Index cols, Out out) const {
  add_taps(k, in, cols, out, true);
}

// Tap m joins each row to the one m before it.
void Window::add_taps(Index k, In in, Index cols, Out out, bool back) const {
  for (Index j = 0; j < cols; ++j) std::fill_n(out.from(0, j).hi, rows(), 0.0);
  for (const auto& [first, count, row] : runs_) {
    for (Index m = 0; m < row.taps.rows(); ++m) {
      const double tap = row.taps(m, k);
      const In from = in.from(back ? first : first - m, 0);
      const Out to = out.from(back ? first - m : first, 0);
      for (Index j = 0; j < cols; ++j) {
        add_scaled(tap, from.from(0, j).hi, count, to.from(0, j).hi);
      }
    }
  }
}

}  // namespace likelm::noise
