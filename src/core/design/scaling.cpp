#include "core/design/scaling.h"

#include <algorithm>

namespace likelm {
namespace {

// Rows, with weights that add to 1.
struct Sample {
  std::vector<Index> rows;
  std::vector<double> shares;
};

Sample take_sample(const Data& data, Index size) {
  size = std::min(size, data.count);
  Sample sample = {sample_rows(data, size), {}};
  for (const Index row : sample.rows) {
    sample.shares.push_back(data.weights.absent() ? 1.0 : data.weights[row]);
  }
  Eigen::Map<Eigen::VectorXd> shares(sample.shares.data(), size);
  if (size > 0) shares /= shares.maxCoeff();
  shares /= shares.sum();
  return sample;
}

// The mean and the mean absolute deviation. A constant gives exactly (c, 0).
std::pair<double, double> locate(const Source& source, Index start,
                                 const Sample& sample) {
  if (sample.rows.empty()) return {0.0, 0.0};
  const double first = source.rounded(start + sample.rows[0]);
  double step = 0.0;
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    step += sample.shares[i] * (source.rounded(start + sample.rows[i]) - first);
  }
  const double centre = first + step;
  double deviation = 0.0;
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    deviation += sample.shares[i] *
                 std::abs(source.rounded(start + sample.rows[i]) - centre);
  }
  return {centre, deviation};
}

double first_nonzero(const Source& source, Index start, const Data& data) {
  for (Index position = 0; position < data.count; ++position) {
    const double value = source.rounded(start + data.row(position));
    if (value != 0.0) return value;
  }
  return 0.0;
}

// A product must not pass for zero because it underflows on the way.
void check_product(const Design& design, const std::vector<Index>& parts) {
  constexpr double kLeast = 0x1p-900;
  double size = 1.0;
  for (const Index v : parts) {
    const auto [shift, scale] = design.variables[v].centrings[0][0].step(0);
    size *= std::max(std::abs(shift), scale);
    if (size < kLeast) throw OutOfRange();
  }
}

}  // namespace

// Taken in runs, since a run costs one cache line as a single row does.
std::vector<Index> sample_rows(const Data& data, Index size) {
  constexpr Index kRun = 8;
  const Index gap =
      size == 0 ? 0 : (data.count - size) / ((size + kRun - 1) / kRun);
  std::vector<Index> rows(size);
  for (Index i = 0; i < size; ++i) rows[i] = data.row(i + i / kRun * gap);
  return rows;
}

void choose_scaling(Design& design, const Data& data, Index sample) {
  const Sample rows = take_sample(data, sample);
  for (std::size_t v = 0; v < design.variables.size(); ++v) {
    Variable& variable = design.variables[v];
    check_product(design, variable.parts);
    for (Index j = 0; j < variable.numeric_columns(); ++j) {
      const Index start = j * data.height;
      auto [centre, deviation] = locate(data.sources[v], start, rows);
      if (centre == 0.0 && deviation == 0.0) {
        deviation = first_nonzero(data.sources[v], start, data);
      }
      variable.centrings[j] = {centring_at(centre, deviation)};
    }
  }
}

Centring centring_at(double centre, double deviation) {
  if (!std::isfinite(centre + deviation)) throw OutOfRange();
  if (deviation == 0.0) return {{{centre, power_below(centre)}}, {}};
  // A shift with few bits subtracts exactly from most values.
  const double scale = power_below(deviation);
  const double grid = scale / 256.0;
  return {{{std::round(centre / grid) * grid, scale}}, {}};
}

double weight_scale(const Data& data) {
  if (data.weights.absent()) return 1.0;
  double largest = 0.0;
  for (const Index row : take_sample(data, kRowStep).rows) {
    largest = std::max(largest, data.weights[row]);
  }
  const double root = power_below(std::sqrt(largest));
  // Sums of products, and their low parts, must stay in the range of doubles.
  if (std::abs(std::ilogb(root)) > 450) throw OutOfRange();
  return root * root;
}

}  // namespace likelm
