#include "core/model/robust.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "core/base/dense.h"
#include "core/design/groups.h"
#include "core/moments/moments.h"
#include "core/rows/projector.h"

namespace likelm {
namespace {

// A table of so many totals is affordable, however few the rows.
constexpr Index kSmallTable = Index{1} << 16U;
// How many totals are multiplied out at a time.
constexpr Index kWindow = 8 * kRowStep;

// The positions, cluster by cluster. As clusters are numbered by appearance,
// the smaller they are the nearer this is to the order of the rows.
std::vector<int> sorted_positions(const Clusters& clusters) {
  std::vector<int> next(clusters.count + 1);
  for (const int cluster : clusters.of) ++next[cluster + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<int> positions(clusters.of.size());
  int position = 0;
  for (const int cluster : clusters.of) positions[next[cluster]++] = position++;
  return positions;
}

// Adds up s s' for the total scores s of clusters that come in order. Only a
// window of the totals is held: the earlier ones are already in the sum.
class Runs {
 public:
  Runs(Index rank, const Arithmetic& loops)
      : loops_(&loops),
        window_(Eigen::MatrixXd::Zero(rank, kWindow)),
        by_column_(kWindow, rank),
        sum_(rank + kMostLanes, rank) {}

  Eigen::MatrixXd::ColXpr total(Index cluster) {
    if (cluster - first_ >= kWindow) {
      flush();
      first_ = cluster;
    }
    return window_.col(cluster - first_);
  }

  ExtendedMatrix finish() {
    flush();
    const Index rank = sum_.cols();
    ExtendedMatrix meat(rank, rank);
    meat.hi() = symmetric(sum_.hi());
    meat.lo() = symmetric(sum_.lo());
    return meat;
  }

 private:
  void flush() {
    if (first_ < 0) return;
    by_column_.hi() = window_.transpose();
    loops_->cross(by_column_.in(), sum_.cols(), by_column_.in(), sum_.cols(),
                  kWindow, true, sum_.out());
    window_.setZero();
  }

  const Arithmetic* loops_;
  Index first_ = -kWindow;
  Eigen::MatrixXd window_;
  ExtendedMatrix by_column_;
  ExtendedMatrix sum_;
};

// What one pass adds up: the ways that are `tabled`, and the one by which the
// rows are `sorted`, if any.
struct Plan {
  const std::vector<Clusters>& ways;
  std::vector<Index> tabled;
  std::optional<Index> sorted;
  std::vector<int> order;  // of the positions, if they are sorted

  std::array<int, Block::kRows> clusters(Index way, const Block& block) const {
    const int* of = ways[way].of.data();
    const Index first = block.position(0);
    std::array<int, Block::kRows> found{};
    for (Index i = 0, count = block.count(); i < count; ++i) {
      found[i] = of[sorted ? order[first + i] : first + i];
    }
    return found;
  }
};

// The totals of a stripe of rows.
struct Totals {
  Eigen::MatrixXd scores;               // of a block
  std::vector<Eigen::MatrixXd> tables;  // a column for each cluster of a way
  // For the sorted way. An earlier stripe may have begun the first cluster, so
  // its total is kept apart from the later ones.
  int first = -1;
  Eigen::VectorXd head;
  std::optional<Runs> later;

  void start(const Plan& plan, Index rank) {
    constexpr Index kPositions = Block::kRows;
    scores.resize(rank, kPositions);
    head.setZero(rank);
    for (const Index way : plan.tabled) {
      tables.emplace_back(Eigen::MatrixXd::Zero(rank, plan.ways[way].count));
    }
  }

  void add(const Plan& plan, Block& block, const ExtendedMatrix& coordinates,
           const Arithmetic& loops) {
    const Index count = block.count();
    const double* pulls = block.weights(1.0).hi;
    for (Index k = 0; k < scores.rows(); ++k) {
      const double* z = coordinates.in(0, k).hi;
      for (Index i = 0; i < count; ++i) scores(k, i) = pulls[i] * z[i];
    }
    for (std::size_t t = 0; t < tables.size(); ++t) {
      const auto of = plan.clusters(plan.tabled[t], block);
      for (Index i = 0; i < count; ++i) add_to(tables[t].col(of[i]).data(), i);
    }
    if (!plan.sorted) return;
    const auto of = plan.clusters(*plan.sorted, block);
    for (Index i = 0; i < count; ++i) add_to(sorted_total(of[i], loops), i);
  }

 private:
  // Eigen would branch on each total's alignment, which is unpredictable.
  void add_to(double* total, Index row) const {
    std::transform(total, total + scores.rows(), scores.col(row).data(), total,
                   std::plus<>());
  }

  double* sorted_total(int cluster, const Arithmetic& loops) {
    if (first < 0) first = cluster;
    if (cluster == first) return head.data();
    if (!later) later.emplace(head.size(), loops);
    return later->total(cluster).data();
  }
};

ExtendedMatrix table_meat(const std::vector<Totals>& stripes, std::size_t way,
                          const Context& context) {
  const Index count = stripes[0].tables[way].cols();
  Runs runs(stripes[0].tables[way].rows(), context.kernels.extended);
  for (Index cluster = 0; cluster < count; ++cluster) {
    if (cluster % kWindow == 0) context.poll(1.0);
    for (const Totals& stripe : stripes) {
      runs.total(cluster) += stripe.tables[way].col(cluster);
    }
  }
  return runs.finish();
}

ExtendedMatrix sorted_meat(std::vector<Totals>& stripes, Index rank,
                           const Arithmetic& loops) {
  ExtendedMatrix meat(rank, rank);
  Runs open(rank, loops);
  for (Totals& stripe : stripes) {
    open.total(stripe.first) += stripe.head;
    if (!stripe.later) continue;
    meat += open.finish();
    open = std::move(*stripe.later);
  }
  meat += open.finish();
  return meat;
}

// Sets the `meats` of the plan's ways.
void add_up(const Layout& layout, Data data, const Map& root, Plan plan,
            std::vector<ExtendedMatrix>& meats, const Context& context) {
  const Index rank = root.values.cols();
  const Arithmetic& loops = context.kernels.plain;
  std::vector<int> rows;
  Index state = 0;
  for (const Index way : plan.tabled) state += rank * plan.ways[way].count;
  if (plan.sorted) {
    rows = plan.order = sorted_positions(plan.ways[*plan.sorted]);
    for (int& row : rows) row = static_cast<int>(data.row(row)) + 1;
    data.rows = rows.data();
    state += rank * rank;
  }
  const Pass pass(layout, data, root.precision,
                  Projector::row_cost(layout, root), state);
  std::vector<Totals> stripes(pass.stripes());
  pass.run(context, [&](Index stripe) {
    stripes[stripe].start(plan, rank);
    return [&, stripe,
            projector = Projector(layout, root, rank, context.kernels)](
               Block& block, Index /*fold*/) mutable {
      stripes[stripe].add(plan, block, projector.apply(block, 0, rank), loops);
    };
  });
  for (std::size_t t = 0; t < plan.tabled.size(); ++t) {
    meats[plan.tabled[t]] = table_meat(stripes, t, context);
  }
  if (plan.sorted) meats[*plan.sorted] = sorted_meat(stripes, rank, loops);
}

}  // namespace

Clusters find_clusters(const Source& labels, Index count) {
  Numbering number;
  std::vector<int> of(count);
  for (Index i = 0; i < count; ++i) of[i] = number(key_of(labels, i));
  return {std::move(of), number.count()};
}

Clusters intersect(const Clusters& a, const Clusters& b) {
  // Each position is given the first one that has its pair, then its number.
  Clusters both = {std::vector<int>(a.of.size())};
  struct Seen {
    int within = -1;
    int first = 0;
  };
  std::vector<Seen> seen(b.count);
  for (const int at : sorted_positions(a)) {
    Seen& pair = seen[b.of[at]];
    if (pair.within != a.of[at]) pair = {a.of[at], at};
    both.of[at] = pair.first;
  }
  int at = 0;
  for (int& first : both.of) {
    first = first == at++ ? static_cast<int>(both.count++) : both.of[first];
  }
  return both;
}

// root' (Z' U^2 Z) root, so coded factors cost a row no more than in a fit.
ExtendedMatrix row_meat(const Layout& layout, const Data& data, const Map& root,
                        Precision precision, const Context& context) {
  const Moments moments =
      std::move(accumulate(layout, data, precision, {}, context)[0]);
  ExtendedMatrix half = product(moments.sums, root.values, context);
  half *= moments.weight_scale;
  return product(half.transposed(), root.values, context);
}

ExtendedMatrix cluster_meat(const Layout& layout, const Data& data,
                            const Map& root, const std::vector<Clusters>& ways,
                            const Context& context) {
  if (root.values.cols() == 0) return {};
  std::vector<Index> tabled;
  std::vector<std::optional<Index>> passes;
  Index way = 0;
  for (const Clusters& clusters : ways) {
    if (clusters.count * root.values.cols() <=
        std::max(data.count, kSmallTable)) {
      tabled.push_back(way++);
    } else {
      passes.emplace_back(way++);
    }
  }
  if (passes.empty()) passes.emplace_back();
  std::vector<ExtendedMatrix> meats(ways.size());
  for (const std::optional<Index> sorted : passes) {
    add_up(layout, data, root, {ways, tabled, sorted, {}}, meats, context);
    tabled.clear();
  }
  if (meats.size() == 3) {
    meats[2] *= -1.0;
    meats[0] += meats[1] += meats[2];
  }
  return std::move(meats[0]);
}

}  // namespace likelm
