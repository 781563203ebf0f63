// Rows that share a label.
#pragma once

#include <cstdint>

#include "core/base/context.h"
#include "core/design/data.h"

namespace likelm {

// Numbers keys in their order of appearance, by open addressing. Multiplying by
// the golden ratio spreads consecutive keys with almost no collisions.
class Numbering {
 public:
  int operator()(std::uint64_t key) {
    int& slot = find(key);
    if (slot >= 0) return slot;
    slot = count();
    keys_.push_back(key);
    if (kSlotsPerKey * keys_.size() > slots_.size()) grow();
    return count() - 1;
  }

  int count() const { return static_cast<int>(keys_.size()); }

 private:
  static constexpr std::size_t kSlotsPerKey = 4;

  int& find(std::uint64_t key) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15U;
    std::size_t at = key * kGoldenRatio >> (64U - bits_);
    while (slots_[at] >= 0 && keys_[slots_[at]] != key) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return slots_[at];
  }

  void grow();

  unsigned bits_ = 8;
  std::vector<int> slots_ = std::vector<int>(std::size_t{1} << bits_, -1);
  std::vector<std::uint64_t> keys_;
};

// Equal for equal labels, and otherwise distinct.
std::uint64_t key_of(const Source& labels, Index row);

// A borrowed group for each row of the data, from 0.
struct Groups {
  const int* of;
  Index count;
};

// Writes the group `of` each row in use, numbered in increasing order of their
// labels. Returns one row, from 1, of each group.
std::vector<int> number_groups(const Source& labels, const Data& data, int* of);

// The rows in use, from 1, group by group and otherwise in their own order.
struct SortedRows {
  SortedRows(const Data& data, const Groups& groups, const Context& context);

  Index size(Index group) const { return starts[group + 1] - starts[group]; }
  // `data` with just the rows of groups `first` to `end`.
  Data part(Data data, Index first, Index end) const;

  std::vector<int> starts;  // each group's first position, and then the end
  std::vector<int> rows;
};

}  // namespace likelm
