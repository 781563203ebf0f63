#include "core/noise/information.h"

#include <algorithm>

#include "core/base/dense.h"

namespace likelm::noise {

using Eigen::MatrixXd;

namespace {

// sums += factor x' x, over x's first `count` rows and as many columns as fit.
void add_products(double factor, const ExtendedMatrix& x, Index count,
                  MatrixXd& sums) {
  for (Index j = 0; j < sums.cols(); ++j) {
    for (Index k = j; k < sums.cols(); ++k) {
      sums(k, j) += factor * inner(x.in(0, j).hi, x.in(0, k).hi, count);
      sums(j, k) = sums(k, j);
    }
  }
}

}  // namespace

Information& Information::operator+=(const Information& other) {
  expected += other.expected;
  slopes += other.slopes;
  traces += other.traces;
  mixed += other.mixed;
  return *this;
}

InformationSums::InformationSums(const Setting& setting,
                                 const MatrixXd& covariance_root)
    : setting_(setting),
      p_(setting.problem.coefficients()),
      q_(setting.problem.parameters()),
      covariance_root_(covariance_root),
      b_(Block::kRows, p_ * q_),
      mixtures_(Block::kRows, covariance_root.size() == 0 ? 0 : p_),
      back_(Block::kRows, setting.problem.order == 0 ? 0 : p_ * q_),
      by_row_(back_.cols(), Block::kRows),
      carried_(back_.cols(), 0),
      scratch_(Block::kRows, std::max(p_, q_)),
      expected_(MatrixXd::Zero(q_, q_)),
      slopes_(p_, p_ * q_),
      traces_(q_, q_),
      mixed_(p_, p_) {}

void InformationSums::add(const Window& window,
                          const ExtendedMatrix& whitened) {
  add_expected(window);
  const Arithmetic& loops = setting_.kernels.plain;
  const Index rows = window.rows();
  if (setting_.problem.order > 0) {
    fill_series(window, whitened.in());
  } else {
    for (Index j = 0; j < q_; ++j) {
      loops.standardize(window.slopes().in(0, j).hi, 0.0, 2.0, rows,
                        scratch_.out());
      for (Index c = 0; c < p_; ++c) {
        loops.multiply(whitened.in(0, c), scratch_.in(), rows,
                       b_.out(0, j * p_ + c));
      }
    }
  }

  loops.cross(whitened.in(), p_, b_.in(), p_ * q_, rows, false, slopes_.out());
  for (Index c = 0; c < p_; ++c) {
    loops.cross(across(c), q_, across(c), q_, rows, true, traces_.out());
  }
  for (Index j = 0; j < covariance_root_.cols(); ++j) {
    mixtures_.hi().setZero();
    for (Index c = 0; c < p_; ++c) {
      loops.combine(across(c), q_, covariance_root_.in(0, j), 1, rows,
                    mixtures_.out(0, c));
    }
    loops.cross(mixtures_.in(), p_, mixtures_.in(), p_, rows, true,
                mixed_.out());
  }
}

In InformationSums::across(Index column) const {
  const In first = b_.in(0, column);
  return {first.hi, first.lo, first.stride * p_};
}

// The information is tr(K_j K_k) + tr(G_j V G_k'). The first needs only the
// diagonals, and the second only the correlations that a filter spans.
void InformationSums::add_expected(const Window& window) {
  if (setting_.problem.order == 0) {
    add_products(2.0, window.slopes(), window.count(), expected_);
  }
  for (const Window::Run& run : window.runs()) {
    const auto& [taps, curvature, root] = run.filter;
    const double inverse = 1.0 / taps(0, 0);
    add_squares(window, run, &inverse, 1);
    for (Index l = 0; l < taps.rows(); ++l) {
      add_squares(window, run, &root(0, l), root.rows());
    }
  }
}

// Adds the squares of the sum over m < depth of shares[m] G_j[i, i - m].
void InformationSums::add_squares(const Window& window, const Window::Run& run,
                                  const double* shares, Index depth) {
  const Index scales = setting_.problem.scales();
  const MatrixXd& taps = run.filter.taps;
  for (Index j = 0; j < scales; ++j) {
    double* own = scratch_.out(0, j).hi;
    std::fill_n(own, run.count, 0.0);
    for (Index m = 0; m < depth; ++m) {
      add_scaled(shares[m] * taps(m, 0),
                 window.slopes().in(run.first - m, j).hi, run.count, own);
    }
  }
  for (Index j = scales; j < q_; ++j) {
    std::fill_n(scratch_.out(0, j).hi, run.count,
                inner(shares, &taps(0, j - scales + 1), depth));
  }
  add_products(1.0, scratch_, run.count, expected_);
}

// K_j is F s_j F^-1 for a parameter of S with slopes s_j, and otherwise the
// derivative of F times F^-1.
void InformationSums::fill_series(const Window& window, In whitened) {
  const Arithmetic& loops = setting_.kernels.plain;
  const In scaled = window.scaled().in();
  const Index scales = setting_.problem.scales();
  for (Index j = 0; j < q_; ++j) {
    const Out forward = b_.out(0, j * p_);
    const Out back = back_.out(0, j * p_);
    if (j >= scales) {
      window.filter(j - scales + 1, scaled, p_, forward);
      window.filter_back(j - scales + 1, whitened, p_, back);
      continue;
    }
    const In slope = window.slopes().in(0, j);
    window.filter_back(0, whitened, p_, back);
    for (Index c = 0; c < p_; ++c) {
      loops.multiply(scaled.from(0, c), slope, window.rows(),
                     scratch_.out(0, c));
      loops.multiply(back_.in(0, j * p_ + c), slope, window.rows(),
                     back.from(0, c));
    }
    window.filter(0, scratch_.in(), p_, forward);
  }
  solve_back(window);
}

// b_ += F^-T back_, by substitution from the last row.
void InformationSums::solve_back(const Window& window) {
  const Index end = window.lead() + window.count();
  const Index width = back_.cols();
  const auto row = [&](Index i) { return by_row_.data() + i * width; };
  for (Index i = 0; i < end; ++i) {
    for (Index j = 0; j < width; ++j) by_row_(j, i) = back_(i, j).hi;
  }
  add_scaled(1.0, carried_.data(), carried_.size(), row(end - carried_.cols()));
  for (auto run = window.runs().rbegin(); run != window.runs().rend(); ++run) {
    const MatrixXd& taps = run->filter.taps;
    const double inverse = 1.0 / taps(0, 0);
    for (Index i = run->first + run->count - 1; i >= run->first; --i) {
      Column(row(i), width) *= inverse;
      for (Index m = 1; m < taps.rows(); ++m) {
        add_scaled(-taps(m, 0), row(i), width, row(i - m));
      }
    }
  }
  for (Index j = 0; j < width; ++j) {
    double* column = b_.out(0, j).hi;
    for (Index i = window.lead(); i < end; ++i) column[i] += by_row_(j, i);
  }
  carried_.resize(width, window.lead());
  std::copy_n(by_row_.data(), carried_.size(), carried_.data());
}

Information InformationSums::finish() const {
  return {expected_, slopes_.hi(), symmetric(traces_.hi()),
          symmetric(mixed_.hi())};
}

}  // namespace likelm::noise
