#include "core/design/groups.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace likelm {
namespace {

// Whole numbers that span no more than a few times the rows index a table.
// Empty for other labels.
template <class Label>
std::vector<int> number_by_table(const Label* labels, const Data& data,
                                 int* of) {
  Label least = std::numeric_limits<Label>::max();
  Label most = std::numeric_limits<Label>::lowest();
  for (Index i = 0; i < data.count; ++i) {
    least = std::min(least, labels[data.row(i)]);
    most = std::max(most, labels[data.row(i)]);
  }
  const double span = static_cast<double>(most) - static_cast<double>(least);
  if (span > std::min(4.0 * static_cast<double>(data.count), 0x1p30)) return {};

  std::vector<int> table(static_cast<Index>(span) + 1);
  for (Index i = 0; i < data.count; ++i) {
    const Index row = data.row(i);
    const int step = static_cast<int>(labels[row] - least);
    if (least + step != labels[row]) return {};
    of[row] = step;
    table[step] = static_cast<int>(row) + 1;
  }
  std::vector<int> examples;
  for (int& entry : table) {
    if (entry == 0) continue;
    examples.push_back(entry);
    entry = static_cast<int>(examples.size()) - 1;
  }
  if (examples.size() == table.size()) return examples;
  for (Index i = 0; i < data.count; ++i) {
    const Index row = data.row(i);
    of[row] = table[static_cast<Index>(labels[row] - least)];
  }
  return examples;
}

std::vector<int> number_by_hash(const Source& labels, const Data& data,
                                int* of) {
  Numbering number;
  std::vector<int> numbers(data.count);
  std::vector<std::pair<double, Index>> firsts;  // a label, and its position
  for (Index i = 0; i < data.count; ++i) {
    numbers[i] = number(key_of(labels, data.row(i)));
    if (numbers[i] == static_cast<int>(firsts.size())) {
      firsts.emplace_back(labels[data.row(i)], i);
    }
  }
  std::sort(firsts.begin(), firsts.end());
  std::vector<int> places(firsts.size());
  std::vector<int> examples;
  for (const auto& [label, position] : firsts) {
    places[numbers[position]] = static_cast<int>(examples.size());
    examples.push_back(static_cast<int>(data.row(position)) + 1);
  }
  for (Index i = 0; i < data.count; ++i) of[data.row(i)] = places[numbers[i]];
  return examples;
}

}  // namespace

void Numbering::grow() {
  slots_.assign(std::size_t{1} << ++bits_, -1);
  for (int k = 0; k < count(); ++k) find(keys_[k]) = k;
}

// 0 and -0 differ in their bits. A whole number's bits are all high, so they
// are folded down.
std::uint64_t key_of(const Source& labels, Index row) {
  if (labels.reals == nullptr) {
    return static_cast<unsigned>(labels.integers[row]);
  }
  std::uint64_t bits = 0;
  if (labels.reals[row] != 0.0) std::memcpy(&bits, labels.reals + row, 8);
  return bits ^ (bits >> 32U);
}

std::vector<int> number_groups(const Source& labels, const Data& data,
                               int* of) {
  if (data.count == 0) return {};
  std::vector<int> examples = labels.reals == nullptr
                                  ? number_by_table(labels.integers, data, of)
                                  : number_by_table(labels.reals, data, of);
  return examples.empty() ? number_by_hash(labels, data, of) : examples;
}

// A counting sort, in which each stripe of rows has its own place in each
// group.
SortedRows::SortedRows(const Data& data, const Groups& groups,
                       const Context& context)
    : starts(groups.count + 1), rows(data.count) {
  const Index stripes = task_count(10.0 * static_cast<double>(data.count),
                                   std::min(context.threads, 4));
  std::vector<std::vector<int>> places(stripes);
  const auto each_stripe = [&](auto visit) {
    context.run(stripes, [&](Index stripe, const Tick& /*tick*/) {
      places[stripe].resize(groups.count);
      int* own = places[stripe].data();
      const Index end = data.count * (stripe + 1) / stripes;
      for (Index i = data.count * stripe / stripes; i < end; ++i) {
        visit(own[groups.of[data.row(i)]], data.row(i));
      }
    });
  };
  each_stripe([](int& count, Index /*row*/) { ++count; });
  int next = 0;
  for (Index g = 0; g < groups.count; ++g) {
    for (std::vector<int>& own : places) next += std::exchange(own[g], next);
    starts[g + 1] = next;
  }
  each_stripe([out = rows.data()](int& place, Index row) {
    out[place++] = static_cast<int>(row) + 1;
  });
}

Data SortedRows::part(Data data, Index first, Index end) const {
  data.rows = rows.data() + starts[first];
  data.count = starts[end] - starts[first];
  return data;
}

}  // namespace likelm
