#include "core/design/survey.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace likelm {
namespace {

// Short enough to be in cache still if it has to be read again.
constexpr Index kRun = 4096;
constexpr int kMissing = std::numeric_limits<int>::min();

// Integers are surveyed as the doubles that they stand for.
const double* as_doubles(const Source& source, Index first, Index count,
                         std::vector<double>& scratch) {
  if (source.reals != nullptr) return source.reals + first;
  scratch.resize(kRun);
  std::transform(source.integers + first, source.integers + first + count,
                 scratch.begin(), [](int value) {
                   return value == kMissing
                              ? std::numeric_limits<double>::quiet_NaN()
                              : value;
                 });
  return scratch.data();
}

// Marks the NaNs, and returns whether there is an infinity.
bool mark_missing(const double* run, Index count, char* missing,
                  const Kernels& kernels) {
  bool infinite = false;
  for (Index first = 0; first < count; first += kRowStep) {
    const Index end = std::min(first + kRowStep, count);
    if (kernels.is_finite(run + first, end - first)) continue;
    for (Index i = first; i < end; ++i) {
      if (std::isfinite(run[i])) continue;
      if (std::isnan(run[i])) {
        missing[i] = 1;
      } else {
        infinite = true;
      }
    }
  }
  return infinite;
}

Findings no_findings(std::size_t count) {
  return {std::vector<std::uint64_t>(count), {}, std::vector<char>(count)};
}

Findings survey_rows(const std::vector<Values>& values, Index height,
                     Index begin, Index end, bool summed,
                     const Kernels& kernels) {
  Findings found = no_findings(values.size());
  std::vector<double> scratch;
  for (std::size_t v = 0; v < values.size(); ++v) {
    for (Index start = 0; start < values[v].size; start += height) {
      for (Index row = begin; row < end; row += kRun) {
        const Index count = std::min(kRun, end - row);
        const double* run =
            as_doubles(values[v].source, start + row, count, scratch);
        const Digest part = summed ? kernels.digest(run, start + row, count)
                                   : Digest{0, kernels.is_finite(run, count)};
        found.checksums[v] += part.checksum;
        if (part.finite) continue;
        found.missing.resize(end - begin);
        if (mark_missing(run, count, &found.missing[row - begin], kernels)) {
          found.infinite[v] = 1;
        }
      }
    }
  }
  return found;
}

}  // namespace

Findings survey(const std::vector<Values>& values, Index height, bool summed,
                const Context& context) {
  double size = 0.0;
  for (const Values& each : values) size += static_cast<double>(each.size);
  const Index tasks =
      task_count(8.0 * size, std::min<Index>(height / kRun, 32));
  const auto edge = [&](Index task) { return height * task / tasks; };
  std::vector<Findings> parts(tasks);
  context.run(tasks, [&](Index task, const Tick& /*tick*/) {
    parts[task] = survey_rows(values, height, edge(task), edge(task + 1),
                              summed, context.kernels);
  });

  Findings found = no_findings(values.size());
  for (Index task = 0; task < tasks; ++task) {
    const Findings& part = parts[task];
    for (std::size_t v = 0; v < values.size(); ++v) {
      found.checksums[v] += part.checksums[v];
      found.infinite[v] = std::max(found.infinite[v], part.infinite[v]);
    }
    if (part.missing.empty()) continue;
    found.missing.resize(height);
    std::copy(part.missing.begin(), part.missing.end(),
              &found.missing[edge(task)]);
  }
  return found;
}

void add_checksums(const std::vector<Values>& values, Index height, Index first,
                   Index count, const Kernels& kernels, std::uint64_t* sums) {
  for (const auto& [source, size] : values) {
    if (source.reals == nullptr) {
      throw std::invalid_argument("a column lacks its checksum");
    }
    for (Index at = first; at < size; at += height) {
      *sums += kernels.digest(source.reals + at, at, count).checksum;
    }
    ++sums;
  }
}

}  // namespace likelm
