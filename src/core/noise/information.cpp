#include "core/noise/information.h"

namespace likelm::noise {

using Eigen::MatrixXd;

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
      carried_(0, p_ * q_),
      scratch_(Block::kRows, p_),
      expected_(MatrixXd::Zero(q_, q_)),
      slopes_(p_, p_ * q_),
      traces_(q_, q_),
      mixed_(p_, p_) {}

void InformationSums::add(const Window& window,
                          const ExtendedMatrix& whitened) {
  add_expected(window);
  const auto columns = whitened.hi().leftCols(p_);
  if (setting_.problem.order > 0) {
    fill_series(window, columns);
  } else {
    for (Index j = 0; j < q_; ++j) {
      b_.hi().middleCols(j * p_, p_) =
          columns.array().colwise() * (2.0 * window.slopes().col(j).array());
    }
  }

  const Arithmetic& loops = setting_.kernels.plain;
  const Index rows = window.rows();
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
  const Index order = setting_.problem.order;
  const Index scales = q_ - order;
  if (order == 0) {
    const auto slopes = window.slopes().topRows(window.count());
    expected_ += 2.0 * slopes.transpose().lazyProduct(slopes);
  }
  MatrixXd part(Block::kRows, q_);
  for (const Window::Run& run : window.runs()) {
    const MatrixXd& taps = run.filter.taps;
    auto own = part.topRows(run.count);
    // Adds the squares of the sum over m of share[m] G_j[i, i - m].
    const auto add_squares = [&](const auto& share) {
      own.setZero();
      for (Index m = 0; m < share.size(); ++m) {
        own.leftCols(scales) +=
            share[m] * taps(m, 0) *
            window.slopes().middleRows(run.first - m, run.count);
        own.rightCols(order).rowwise() += share[m] * taps.row(m).tail(order);
      }
      expected_ += own.transpose().lazyProduct(own);
    };
    add_squares(Eigen::Matrix<double, 1, 1>(1.0 / taps(0, 0)));
    for (Index l = 0; l < taps.rows(); ++l) add_squares(run.filter.root.col(l));
  }
}

// K_j is F s_j F^-1 for a parameter of S with slopes s_j, and otherwise the
// derivative of F times F^-1.
void InformationSums::fill_series(const Window& window,
                                  const Window::ConstValues& whitened) {
  const auto scaled = window.scaled().hi().leftCols(p_);
  const Index scales = setting_.problem.scales();
  for (Index j = 0; j < q_; ++j) {
    auto forward = b_.hi().middleCols(j * p_, p_);
    auto back = back_.middleCols(j * p_, p_);
    if (j < scales) {
      const auto slope = window.slopes().col(j).array();
      scratch_ = scaled.array().colwise() * slope;
      window.filter(0, scratch_, forward);
      window.filter_back(0, whitened, back);
      back.array().colwise() *= slope;
    } else {
      window.filter(j - scales + 1, scaled, forward);
      window.filter_back(j - scales + 1, whitened, back);
    }
  }
  solve_back(window);
  b_.hi().middleRows(window.lead(), window.count()) +=
      back_.middleRows(window.lead(), window.count());
}

// back_ = F^-T back_, by substitution from the last row.
void InformationSums::solve_back(const Window& window) {
  const Index end = window.lead() + window.count();
  back_.middleRows(end - carried_.rows(), carried_.rows()) += carried_;
  by_row_.leftCols(end) = back_.topRows(end).transpose();
  for (auto run = window.runs().rbegin(); run != window.runs().rend(); ++run) {
    const MatrixXd& taps = run->filter.taps;
    const double inverse = 1.0 / taps(0, 0);
    for (Index i = run->first + run->count - 1; i >= run->first; --i) {
      by_row_.col(i) *= inverse;
      for (Index m = 1; m < taps.rows(); ++m) {
        by_row_.col(i - m) -= taps(m, 0) * by_row_.col(i);
      }
    }
  }
  back_.topRows(end) = by_row_.leftCols(end).transpose();
  carried_ = back_.topRows(window.lead());
}

Information InformationSums::finish() const {
  return {expected_, slopes_.hi(), traces_.hi().selfadjointView<Eigen::Lower>(),
          mixed_.hi().selfadjointView<Eigen::Lower>()};
}

}  // namespace likelm::noise
