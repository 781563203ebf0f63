// A block of rows, scaled by S, after as many earlier rows as F looks back.
#pragma once

#include "core/noise/autoregression.h"
#include "core/noise/problem.h"
#include "core/rows/projector.h"

namespace likelm::noise {

// What the windows of one pass share.
struct Setting {
  Setting(const Problem& problem, const Point& point, const Context& context);

  const Problem& problem;
  const Point& point;
  const Kernels& kernels;
  Layout mean;
  Layout log_sd;
  Map map;  // to X, and then to -U step
  Autoregression series;
};

class Window {
 public:
  // Rows of the window that have one filter.
  struct Run {
    Index first;
    Index count;
    const Filter& filter;
  };

  explicit Window(const Setting& setting);

  // Its own rows are `count` from `first`: at most Block::kRows less the order.
  void load(Index first, Index count);

  // The earlier rows come first, and then its own, and then padding.
  Index lead() const { return lead_; }
  Index count() const { return count_; }
  Index rows() const { return padded(lead_ + count_); }
  const std::vector<Run>& runs() const { return runs_; }

  // S X, S r, and S r times each column of slopes(); zero in the padding.
  const ExtendedMatrix& scaled() const { return scaled_; }
  // The derivative of -log sigma_i in each parameter of S.
  const ExtendedMatrix& slopes() const { return slopes_; }
  // log sigma_i at weight 1, added over its own rows, and the least of them.
  double log_sd() const { return log_sd_; }
  double least_log_sd() const { return least_log_sd_; }

  // out = F in, or with k > 0 the derivative of F in phi_k, at its own rows.
  void filter(Index k, In in, Index cols, Out out) const;
  // out = F' in, likewise. That reaches into the earlier rows.
  void filter_back(Index k, In in, Index cols, Out out) const;

 private:
  void set_scales(Index first);
  void set_runs(Index first);
  void add_taps(Index k, In in, Index cols, Out out, bool back) const;

  const Setting& setting_;
  Block mean_block_;
  Block sd_block_;
  Projector mean_;
  Projector sd_;
  Index lead_ = 0;
  Index count_ = 0;
  ExtendedMatrix scaled_;
  ExtendedMatrix scales_;
  ExtendedMatrix slopes_;
  double log_sd_ = 0.0;
  double least_log_sd_ = 0.0;
  std::vector<Run> runs_;
  std::vector<Filter> scratch_;
};

}  // namespace likelm::noise
