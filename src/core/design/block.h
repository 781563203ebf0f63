// The atoms of a few hundred rows, small enough to stay in cache. No larger
// piece of the model matrix ever exists.
#pragma once

#include "core/design/data.h"
#include "core/design/layout.h"

namespace likelm {

// A block's values, for Eigen's arithmetic.
class Block {
 public:
  static constexpr Index kRows = 256;

  Block(const Layout& layout, const Data& data, const Kernels& kernels,
        Precision precision);

  // Fills the block from consecutive positions, or from listed ones.
  void load(Index first, Index count);
  void load(const Index* positions, Index count);
  // Starts to fetch scattered rows that will be loaded next.
  void ask_for(const Index* positions, Index count) const;

  const Layout& layout() const { return layout_; }
  const Arithmetic& loops() const { return loops_; }
  Index count() const { return count_; }
  // count(), and then rows in which every atom is zero.
  Index rows() const { return padded(count_); }
  Index position(Index row) const {
    return positions_ == nullptr ? first_ + row : positions_[row];
  }

  bool is_weighted() const { return !data_.weights.absent(); }
  bool has_response() const {
    return !data_.sources[layout_.design.response].absent();
  }

  In dense(Index j = 0) const { return dense_.in(0, j); }
  const int* codes(Index coder) const { return &codes_[coder * kRows]; }

  // The data that a later block will read, if the rows are consecutive.
  Ahead ahead();

  // These rows of a source's column j, padded with `filler`. They last until
  // the next call.
  const double* read(const Source& source, Index j, double filler);
  // Copies these rows of a column of codes.
  void read_codes(const int* column, int* out) const;
  // These rows' weights times `factor`, a power of two, and zero as padding.
  In weights(double factor);
  // Puts a value for each of these rows at its position in `out`.
  void write(const double* values, double* out) const;
  // Moves dense atom j by a b, until the next load.
  void add_product(Index j, In a, In b) {
    loops_.multiply_add(a, b, rows(), dense_.out(0, j));
  }

 private:
  // A dense atom that is just a shifted, scaled column of doubles. Finding that
  // out from the design for each block would take longer than reading it.
  struct Direct {
    const double* column = nullptr;  // null for any other atom
    double shift = 0.0;
    double factor = 1.0;
  };

  Direct find_direct(const Layout::Dense& atom) const;
  void fill();
  void fill_piece(Piece piece, Out out);
  void fill_product(Index v, Out out);
  void fill_codes(Index c);
  Eigen::ArrayXi cells(const std::vector<Index>& factors);
  const int* levels(Index factor);
  void look_up(const int* column, const std::vector<int>& table,
               int* out) const;
  template <class From, class To, class Convert>
  void gather(const From* column, To* out, Convert convert) const;

  const Layout& layout_;
  const Data& data_;
  const Arithmetic& loops_;
  const Arithmetic& extended_;
  Index first_ = 0;
  Index count_ = 0;
  const Index* positions_ = nullptr;
  bool consecutive_ = false;  // whether the rows lie side by side in the data
  std::vector<Index> data_rows_;  // where they lie otherwise
  Index lead_ = 0;  // how far beyond those the next rows probably lie
  std::vector<Direct> direct_;  // by dense atom
  std::vector<const void*> runs_;
  Index ones_ = 0;  // how many rows of the constant atom are 1
  ExtendedMatrix dense_;
  ExtendedMatrix weights_;
  ExtendedMatrix part_;
  // By coder and factor: how far each of the data's codes moves a row's code.
  std::vector<std::vector<std::vector<int>>> steps_;
  std::vector<int> codes_;
  Buffer numbers_;
  std::vector<int> levels_;
  Index levels_of_ = -1;  // the factor that levels_ holds
};

}  // namespace likelm
