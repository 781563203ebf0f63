#include "core/many/batch.h"

#include "core/design/expansion.h"

namespace likelm {
namespace {

// Extended moments leave 16 digits in a residual that is this part of its
// column.
constexpr double kLeastShare = 1e-8;
// Another centring could move the aliasing tolerance by less than this factor.
constexpr double kMargin = 4.0;
// Beyond this and its inverse, products of sums could leave the doubles' range.
constexpr double kLargestSum = 0x1p300;

// The place of entry (i, j) in a symmetric or upper triangular matrix.
Index triangle(Index i, Index j) {
  return i <= j ? i + j * (j + 1) / 2 : triangle(j, i);
}

// a' M b, as a combination of the triangle of M. It skips the first `from`
// atoms of each.
SparseColumn inner_product(const SparseColumn& a, Index a_from,
                           const SparseColumn& b, Index b_from) {
  std::map<Index, Extended> sums;
  for (const auto& [i, left] : a) {
    for (const auto& [j, right] : b) {
      if (i < a_from || j < b_from) continue;
      sums[triangle(i, j)] = sums[triangle(i, j)] + left * right;
    }
  }
  SparseColumn column;
  for (const auto& [place, sum] : sums) append(column, place, sum);
  return column;
}

// -1 / x by one step of Newton's method, or 0 where `leading` is. Elsewhere
// that is the leading part of x.
ExtendedMatrix negative_inverse(In x, const Batch::Lanes& leading,
                                const Arithmetic& loops) {
  ExtendedMatrix guess(Batch::kLanes, 1);
  ExtendedMatrix error(Batch::kLanes, 1);
  double* values = guess.out().hi;
  for (Index lane = 0; lane < Batch::kLanes; ++lane) {
    values[lane] = leading[lane] == 0.0 ? 0.0 : -1.0 / leading[lane];
  }
  std::fill_n(error.out().hi, Batch::kLanes, 1.0);
  loops.multiply_add(x, guess.in(), Batch::kLanes, error.out());
  loops.multiply_add(guess.in(), error.in(), Batch::kLanes, guess.out());
  return guess;
}

}  // namespace

BatchPlan::BatchPlan(Design model)
    : design(std::move(model)),
      layout(design, Layout::Coded::kNone),
      intercept(!design.terms.empty() && design.terms[0].empty()),
      linear(!has_products(design)),
      columns(model_columns(design)) {
  p = static_cast<Index>(columns.size());
  if (!intercept) columns.push_back({{0, extend(1.0)}});
  columns.push_back(target_column(design));
  map = {to_dense(columns, design.size()), Precision::kExtended};
  const auto from = [this](Index j) { return intercept && j > 0 ? 1 : 0; };
  for (Index j = 0; j < static_cast<Index>(columns.size()); ++j) {
    for (Index i = 0; i <= j; ++i) {
      products.push_back(
          inner_product(columns[i], from(i), columns[j], from(j)));
    }
  }
}

Batch::Batch(const BatchPlan& plan, const Data& data, const SortedRows& sorted,
             const int* groups, Index count, const Context& context)
    : plan_(plan),
      context_(context),
      loops_(context.kernels.extended),
      count_(count),
      size_(static_cast<Index>(plan.columns.size())),
      origin_(kLanes, plan.design.size()),
      weights_(kLanes, triangle(0, size_)),
      sizes_(size_) {
  Block block(plan.layout, data, context.kernels, Precision::kExtended);
  const ExtendedMatrix sums = accumulate(block, sorted, groups);
  measure(sums);
  products_ = product(sums, plan.products, context);

  const Index target = size_ - 1;
  const Index one = plan.intercept ? 0 : plan.p;
  total_ =
      products_.columns({triangle(target, target), triangle(target, target)});
  ExtendedMatrix mean = negative_inverse(sums.in(), total_weight_, loops_);
  const In sum = products_.in(0, triangle(one, target));
  loops_.multiply(mean.in(), sum, kLanes, mean.out());
  loops_.multiply_add(mean.in(), sum, kLanes, total_.out(0, 1));
  for (Index j = 0; j < size_; ++j) {
    std::fill_n(weights_.out(0, triangle(j, j)).hi, kLanes, 1.0);
    if (!plan.intercept || j == 0) continue;
    add_columns(origin_, plan.columns[j], extend(1.0), kLanes, weights_,
                triangle(0, j), context);
  }
  for (Index k = 0; k < size_; ++k) {
    judge(k);
    if (k < plan.p) eliminate(k);
  }
}

// The triangle of the atoms' moments. Step k adds row k of each group that has
// so many, and those are the first lanes.
ExtendedMatrix Batch::accumulate(Block& block, const SortedRows& sorted,
                                 const int* groups) {
  const Index width = plan_.layout.width();
  ExtendedMatrix sums(kLanes, triangle(0, width));
  ExtendedMatrix weighted(kLanes, 1);
  std::vector<Lanes> reach(width);  // the sums of the atoms' sizes
  std::array<Index, kLanes> positions{};
  for (Index lane = 0; lane < count_; ++lane) {
    positions[lane] = sorted.starts[groups[lane]];
    rows_[lane] = static_cast<double>(sorted.size(groups[lane]));
  }
  for (Index k = 0, active = count_; k < sorted.size(groups[0]); ++k) {
    block.load(positions.data(), active);
    while (active > 0 && sorted.size(groups[active - 1]) <= k + 1) --active;
    for (Index& position : positions) ++position;
    block.ask_for(positions.data(), active);
    if (k == 0 && plan_.intercept) set_origin(block);
    add_rows(block, weighted.out(), reach, sums);
  }
  for (Index j = 0; j < width; ++j) {
    for (Index lane = 0; lane < count_; ++lane) {
      const double square = sums(lane, triangle(j, j)).hi;
      const bool in_range = square > 1.0 / kLargestSum && square < kLargestSum;
      doubtful_[lane] |= !in_range && reach[j][lane] != 0.0;
    }
  }
  return sums;
}

void Batch::set_origin(const Block& block) {
  for (Index j = 0; j < origin_.cols(); ++j) {
    loops_.multiply(block.dense(j), block.dense(), block.rows(),
                    origin_.out(0, j));
    loops_.scale(-1.0, 0.0, block.rows(), origin_.out(0, j));
  }
}

// Adds each row to its own lane's `sums`, and its atoms' sizes to their
// `reach`.
void Batch::add_rows(Block& block, Out scratch, std::vector<Lanes>& reach,
                     ExtendedMatrix& sums) const {
  const Index rows = block.rows();
  const In weights = block.weights(1.0);
  for (Index j = 0; j < origin_.cols(); ++j) {
    if (j > 0) block.add_product(j, origin_.in(0, j), block.dense());
    In atom = block.dense(j);
    double* own = reach[j].data();
    for (Index i = 0; i < rows; ++i) own[i] += std::abs(atom.hi[i]);
    if (block.is_weighted()) {
      loops_.multiply(weights, atom, rows, scratch);
      atom = {scratch.hi, scratch.lo, scratch.stride};
    }
    for (Index i = 0; i <= j; ++i) {
      loops_.multiply_add(block.dense(i), atom, rows,
                          sums.out(0, triangle(i, j)));
    }
  }
}

void Batch::measure(const ExtendedMatrix& sums) {
  std::copy_n(sums.in().hi, kLanes, total_weight_.begin());
  for (Index j = 0; j < size_; ++j) {
    for (const auto& [atom, multiple] : plan_.columns[j]) {
      const double* squares = sums.in(0, triangle(atom, atom)).hi;
      const double* totals = sums.in(0, triangle(0, atom)).hi;
      const double* origins = origin_.in(0, atom).hi;
      const double size = std::abs(multiple.hi);
      // The constant is not shifted, and an intercept takes it out of the rest.
      const bool remains = atom > 0 || j == 0 || !plan_.intercept;
      for (Index lane = 0; lane < count_; ++lane) {
        const double origin = atom > 0 ? origins[lane] : 0.0;
        const double moved =
            origin * (origin * total_weight_[lane] - 2.0 * totals[lane]);
        sizes_[j].whole[lane] +=
            size * std::sqrt(std::max(squares[lane] + moved, 0.0));
        if (remains) sizes_[j].shifted[lane] += size * std::sqrt(squares[lane]);
      }
    }
  }
}

// Decides whether what the earlier columns leave of column k is rounding.
void Batch::judge(Index k) {
  Lanes whole = {};
  Lanes shifted = {};
  for (Index i = 0; i <= k; ++i) {
    const double* weights = weights_.in(0, triangle(i, k)).hi;
    // After a shift, W's first row holds the origin, which cost no digits.
    const double counts = i > 0 || k == 0 || !plan_.intercept ? 1.0 : 0.0;
    for (Index lane = 0; lane < kLanes; ++lane) {
      whole[lane] += std::abs(weights[lane]) * sizes_[i].whole[lane];
      shifted[lane] +=
          counts * std::abs(weights[lane]) * sizes_[i].shifted[lane];
    }
  }
  // A product's tolerance depends on how its variables are centred.
  const double clear = plan_.linear ? 1.0 / kMargin : 0.0;
  const In squares = products_.in(0, triangle(k, k));
  Lanes kept = {};
  for (Index lane = 0; lane < count_; ++lane) {
    const double norm = std::sqrt(std::max(squares.hi[lane], 0.0));
    const double tolerance = kAliasing * whole[lane];
    if (rank_[lane] == rows_[lane] || shifted[lane] == 0.0 ||
        norm < clear * tolerance) {
      sizes_[k].tolerance[lane] = std::max(tolerance, 1.0 / kLargestSum);
      continue;
    }
    doubtful_[lane] |=
        !(norm > kMargin * tolerance && norm > kLeastShare * shifted[lane]);
    if (k >= plan_.p) continue;
    kept[lane] = squares.hi[lane];
    ++rank_[lane];
  }
  if (k < plan_.p) inverses_.push_back(negative_inverse(squares, kept, loops_));
}

// Takes column k's part out of each later one.
void Batch::eliminate(Index k) {
  ExtendedMatrix share(kLanes, 1);
  for (Index j = k + 1; j < size_; ++j) {
    loops_.multiply(products_.in(0, triangle(k, j)), inverses_[k].in(), kLanes,
                    share.out());
    for (Index i = 0; i <= j; ++i) {
      ExtendedMatrix& matrix = i <= k ? weights_ : products_;
      loops_.multiply_add(share.in(), matrix.in(0, triangle(i, k)), kLanes,
                          matrix.out(0, triangle(i, j)));
    }
  }
}

void Batch::record(Index lane, Index fit, FitTable& table) const {
  const Index target = size_ - 1;
  const bool centred = plan_.intercept || sizes_[plan_.p].tolerance[lane] > 0.0;
  const Extended rss = sizes_[target].tolerance[lane] > 0.0
                           ? Extended{}
                           : products_(lane, triangle(target, target));
  const double explained = (total_(lane, centred ? 1 : 0) - rss).hi;
  table.overall[fit] = {rows_[lane],
                        rank_[lane],
                        centred ? 1.0 : 0.0,
                        std::sqrt(rss.hi),
                        std::sqrt(std::max(explained, 0.0)),
                        0.0,
                        total_weight_[lane]};
  for (Index i = 0; i < plan_.p; ++i) {
    double variance = 0.0;
    for (Index j = i; j < plan_.p; ++j) {
      const double weight = weights_(lane, triangle(i, j)).hi;
      variance -= weight * inverses_[j](lane).hi * weight;
    }
    table.set(fit, i, 0.0 - weights_(lane, triangle(i, target)).hi,
              std::sqrt(variance));
  }
}

void Batch::evaluate(Block& block, const Index* lanes,
                     const RowResults& out) const {
  const Index count = block.count();
  Projector projector(plan_.layout, plan_.map, size_, context_.kernels);
  const ExtendedMatrix& columns = projector.apply(block, 0, size_);
  ExtendedMatrix weight(Block::kRows, 1);
  // Column j of X W.
  const auto left_of = [&](Index j) {
    ExtendedMatrix left(Block::kRows, 1);
    for (Index i = 0; i <= j; ++i) {
      for (Index row = 0; row < count; ++row) {
        weight.set(row, 0, weights_(lanes[row], triangle(i, j)));
      }
      loops_.multiply_add(columns.in(0, i), weight.in(), block.rows(),
                          left.out());
    }
    return left;
  };
  ExtendedMatrix values = left_of(size_ - 1);
  if (!block.has_response()) values *= -1.0;
  block.write(values.in().hi, out.values);
  if (out.unit_variances == nullptr) return;

  std::array<double, Block::kRows> variances{};
  std::array<double, Block::kRows> defects{};
  for (Index j = 0; j < plan_.p; ++j) {
    const ExtendedMatrix left = left_of(j);
    for (Index row = 0; row < count; ++row) {
      const double value = left(row).hi;
      const double tolerance = sizes_[j].tolerance[lanes[row]];
      variances[row] -= value * inverses_[j](lanes[row]).hi * value;
      if (tolerance > 0.0) defects[row] += std::pow(value / tolerance, 2);
    }
  }
  block.write(variances.data(), out.unit_variances);
  block.write(defects.data(), out.defects);
}

}  // namespace likelm
