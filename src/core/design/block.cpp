#include "core/design/block.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace likelm {
namespace {

// How far apart rows may be, on average, and still be read as a run.
constexpr Index kMostSpread = 32;

}  // namespace

Block::Block(const Layout& layout, const Data& data, const Kernels& kernels,
             Precision precision)
    : layout_(layout),
      data_(data),
      loops_(arithmetic(kernels, precision)),
      extended_(kernels.extended),
      data_rows_(kRows),
      dense_(std::min(kRows, data.count), layout.width()),
      weights_(kRows, 1),
      part_(kRows, 1),
      codes_(kRows * layout.coders.size()),
      numbers_(kRows),
      levels_(kRows) {
  direct_.reserve(layout.dense.size());
  for (const Layout::Dense& atom : layout.dense) {
    direct_.push_back(atom.atom == 0 ? Direct{} : find_direct(atom));
  }
  for (const Layout::Coder& coder : layout.coders) {
    std::vector<std::vector<int>>& steps = steps_.emplace_back();
    int stride = 1;
    for (const Index factor : coder.factors) {
      // Level 0 steps past every cell.
      for (int& level : steps.emplace_back(data.sources[factor].levels)) {
        level =
            level == 0 ? static_cast<int>(coder.cells) : (level - 1) * stride;
      }
      stride *= static_cast<int>(layout.design.variables[factor].pieces);
    }
  }
}

Block::Direct Block::find_direct(const Layout::Dense& atom) const {
  const auto [v, j] = atom.piece;
  const double* values = data_.sources[v].reals;
  const Variable& variable = layout_.design.variables[v];
  if (atom.left >= 0 || values == nullptr || variable.numeric_columns() == 0) {
    return {};
  }
  const Index column = j / variable.degree();
  if (variable.centrings[column].size() != 1) return {};
  const auto [shift, scale] = variable.centrings[column][0].step(0);
  return {values + column * data_.height, shift, 1.0 / scale};
}

void Block::load(Index first, Index count) {
  first_ = first;
  positions_ = nullptr;
  count_ = count;
  fill();
}

void Block::load(const Index* positions, Index count) {
  positions_ = positions;
  count_ = count;
  fill();
}

void Block::ask_for(const Index* positions, Index count) const {
  for (const Direct& each : direct_) {
    for (Index i = 0; each.column != nullptr && i < count; ++i) {
      __builtin_prefetch(each.column + data_.row(positions[i]), 0, 2);
    }
  }
}

Ahead Block::ahead() {
  // The next block's is asked for as this one's is read.
  const Index row = first_ + 2 * kRows;
  if (!consecutive_ || row + kRows > data_.height) return {};
  runs_.clear();
  for (const Direct& each : direct_) {
    if (each.column != nullptr) runs_.push_back(each.column + row);
  }
  return {runs_.data(), static_cast<Index>(runs_.size())};
}

template <class From, class To, class Convert>
void Block::gather(const From* column, To* out, Convert convert) const {
  const Index count = count_;
  if (consecutive_) {
    std::transform(column + first_, column + first_ + count, out, convert);
    return;
  }
  const Index* rows = data_rows_.data();
  const Index lead = lead_;
  for (Index i = 0; i < count; ++i) {
    __builtin_prefetch(column + rows[i] + lead, 0, 2);
    out[i] = convert(column[rows[i]]);
  }
}

// Puts the entry of `table` for each of these rows of a column of codes.
void Block::look_up(const int* column, const std::vector<int>& table,
                    int* out) const {
  gather(column, out, [entries = table.data(), size = table.size()](int code) {
    if (static_cast<std::size_t>(code) >= size) {
      throw std::out_of_range("a factor has a code that is not a level");
    }
    return entries[code];
  });
}

const double* Block::read(const Source& source, Index j, double filler) {
  const Index start = j * data_.height;
  const auto to_double = [](auto value) { return static_cast<double>(value); };
  if (source.reals == nullptr) {
    gather(source.integers + start, numbers_.data(), to_double);
  } else if (consecutive_ && count_ == rows()) {
    return source.reals + start + first_;
  } else {
    gather(source.reals + start, numbers_.data(), to_double);
  }
  std::fill(numbers_.begin() + count_, numbers_.begin() + rows(), filler);
  return numbers_.data();
}

void Block::read_codes(const int* column, int* out) const {
  gather(column, out, [](int code) { return code; });
}

In Block::weights(double factor) {
  if (!is_weighted()) return dense(0);
  loops_.standardize(read(data_.weights, 0, 0.0), 0.0, factor, rows(),
                     weights_.out());
  return weights_.in();
}

void Block::write(const double* values, double* out) const {
  if (positions_ == nullptr) {
    std::copy_n(values, count_, out + first_);
    return;
  }
  for (Index i = 0; i < count_; ++i) out[positions_[i]] = values[i];
}

void Block::fill() {
  consecutive_ = positions_ == nullptr && data_.rows == nullptr;
  if (!consecutive_) {
    Index last = 0;
    for (Index i = 0; i < count_; ++i) {
      data_rows_[i] = data_.row(position(i));
      last = std::max(last, data_rows_[i]);
    }
    lead_ = std::min(last + 1 - data_rows_[0], data_.height - last);
    // Rows from all over the data say nothing of where the next ones lie.
    if (last - data_rows_[0] > kMostSpread * kRows) lead_ = 0;
  }
  levels_of_ = -1;

  if (ones_ != count_) {
    double* constant = dense_.out().hi;
    std::fill(std::fill_n(constant, count_, 1.0), constant + rows(), 0.0);
    ones_ = count_;
  }
  for (Index j = 1; j < layout_.width(); ++j) {
    const auto& [column, shift, factor] = direct_[j];
    if (column != nullptr && consecutive_ && count_ == rows()) {
      loops_.standardize(column + first_, shift, factor, count_,
                         dense_.out(0, j));
      continue;
    }
    const Layout::Dense& atom = layout_.dense[j];
    if (atom.right < 0) fill_piece(atom.piece, dense_.out(0, j));
    if (atom.left < 0) continue;
    loops_.multiply(dense(atom.left), dense(atom.right < 0 ? j : atom.right),
                    rows(), dense_.out(0, j));
  }
  for (std::size_t c = 0; c < layout_.coders.size(); ++c) {
    fill_codes(static_cast<Index>(c));
  }
}

void Block::fill_piece(Piece piece, Out out) {
  const auto [v, j] = piece;
  const Source& source = data_.sources[v];
  const Variable& variable = layout_.design.variables[v];
  if (source.absent()) return;
  if (!source.parts.empty()) return fill_product(v, out);
  if (variable.kind == Variable::Kind::kFactor) {
    const int* level = levels(v);
    const int wanted = static_cast<int>(j) + 1;
    // Looked up, since a conversion would compile to a branch.
    constexpr std::array<double, 2> kIndicator = {0.0, 1.0};
    std::transform(level, level + rows(), out.hi, [&](int each) {
      return kIndicator[static_cast<std::size_t>(each == wanted)];
    });
    return;
  }
  const Index column = j / variable.degree();
  const Index k = j % variable.degree();
  const std::vector<Centring>& centrings = variable.centrings[column];
  if (centrings.size() == 1) {
    const auto [shift, scale] = centrings[0].step(k);
    loops_.standardize(read(source, column, shift), shift, 1.0 / scale, rows(),
                       out);
    return;
  }
  const Eigen::ArrayXi cell = cells(variable.within);
  const double* x = read(source, column, centrings[0].step(k).shift);
  for (Index i = 0; i < rows(); ++i) {
    const auto [shift, scale] = centrings[cell[i]].step(k);
    const Extended value = exact_sum(x[i] / scale, -shift / scale);
    out.hi[i] = value.hi;
    out.lo[i] = value.lo;
  }
}

// Always in extended arithmetic, since the shift may cancel most of the digits.
void Block::fill_product(Index v, Out out) {
  const std::vector<Source>& parts = data_.sources[v].parts;
  extended_.standardize(read(parts[0], 0, 0.0), 0.0, 1.0, rows(), out);
  for (std::size_t k = 1; k < parts.size(); ++k) {
    std::copy_n(read(parts[k], 0, 0.0), rows(), part_.out().hi);
    extended_.multiply({out.hi, out.lo, out.stride}, part_.in(), rows(), out);
  }
  const Variable& variable = layout_.design.variables[v];
  const Eigen::ArrayXi cell = cells(variable.within);
  for (Index i = 0; i < count_; ++i) {
    const auto [shift, scale] = variable.centrings[0][cell[i]].steps[0];
    const Extended value =
        scaled(Extended{out.hi[i], out.lo[i]} + extend(-shift), 1.0 / scale);
    out.hi[i] = value.hi;
    out.lo[i] = value.lo;
  }
}

// Each row's cell, and cell 0 as padding.
Eigen::ArrayXi Block::cells(const std::vector<Index>& factors) {
  Eigen::ArrayXi cells = Eigen::ArrayXi::Zero(rows());
  int stride = 1;
  for (const Index factor : factors) {
    const int* level = levels(factor);
    for (Index i = 0; i < rows(); ++i) cells[i] += stride * level[i];
    stride *= static_cast<int>(layout_.design.levels(factor));
  }
  return cells;
}

void Block::fill_codes(Index c) {
  const auto& [factors, cells] = layout_.coders[c];
  const auto none = static_cast<int>(cells);
  int* codes = &codes_[c * kRows];
  std::array<int, kRows> moves;
  for (std::size_t f = 0; f < factors.size(); ++f) {
    const Source& source = data_.sources[factors[f]];
    if (source.absent()) {
      std::fill_n(codes, count_, none);
      return;
    }
    look_up(source.integers, steps_[c][f], f == 0 ? codes : moves.data());
    for (Index i = 0; f > 0 && i < count_; ++i) {
      codes[i] = std::min(codes[i] + moves[i], none);
    }
  }
}

// Each row's level, and level 0 as padding.
const int* Block::levels(Index factor) {
  if (levels_of_ != factor) {
    const Source& source = data_.sources[factor];
    const Index present = source.absent() ? 0 : count_;
    if (present > 0) {
      look_up(source.integers, source.levels, levels_.data());
    }
    std::fill(levels_.begin() + present, levels_.end(), 0);
    levels_of_ = factor;
  }
  return levels_.data();
}

}  // namespace likelm
