#include "core/design/rounding.h"

#include "core/design/expansion.h"

namespace likelm {
namespace {

// In each cell, max |shift| P_k / scale_k for the piece P_k+1.
ByCell<Extended> piece_move(const Variable& variable, Index piece) {
  const Index k = piece % variable.degree();
  ByCell<Extended> move;
  for (const Centring& cell : variable.centrings[piece / variable.degree()]) {
    double largest = 0.0;
    for (Index i = 0; i <= k; ++i) {
      largest = std::max(largest, std::abs(cell.step(i).shift));
    }
    append(move.emplace_back(), k == 0 ? 0 : piece,
           extend(largest / cell.step(k).scale));
  }
  return move;
}

// How an atom moves with each of its numeric pieces.
using Moves = std::map<Piece, SparseColumn>;

Moves atom_moves(const Design& design, const Atom& atom) {
  std::map<Index, ByCell<Extended>> pieces;
  Product<Extended> product;
  for (const auto& [v, piece] : atom) {
    product[v] = &(pieces[v] = {{{piece + 1, extend(1.0)}}});
  }
  Moves moves;
  for (const auto& [v, piece] : atom) {
    if (design.variables[v].kind == Variable::Kind::kFactor) continue;
    const ByCell<Extended> move = piece_move(design.variables[v], piece);
    Product<Extended> moved = product;
    moved[v] = &move;
    moves[{v, piece}] = multiply_out(design, moved, Underflow::kIgnore);
  }
  return moves;
}

}  // namespace

Eigen::VectorXd magnitudes(const SparseMatrix& columns,
                           const Eigen::VectorXd& norms) {
  Eigen::VectorXd sums =
      Eigen::VectorXd::Zero(static_cast<Index>(columns.size()));
  for (Index j = 0; j < sums.size(); ++j) {
    for (const auto& [row, value] : columns[j]) {
      sums[j] += std::abs(value.hi) * norms[row];
    }
  }
  return sums;
}

Eigen::VectorXd rounding_sizes(const Design& design,
                               const SparseMatrix& columns,
                               const Eigen::VectorXd& norms) {
  std::map<Index, Moves> moves;
  Eigen::VectorXd sizes = magnitudes(columns, norms);
  for (Index j = 0; j < sizes.size(); ++j) {
    // The moves with one piece add with their signs, so that a cell which the
    // column leaves out by subtraction adds nothing.
    std::map<std::pair<Piece, Index>, Extended> sums;
    for (const auto& [atom, multiple] : columns[j]) {
      const auto [at, is_new] = moves.try_emplace(atom);
      if (is_new) at->second = atom_moves(design, design.atoms()[atom]);
      for (const auto& [piece, move] : at->second) {
        for (const auto& [row, value] : move) {
          Extended& sum = sums[{piece, row}];
          sum = sum + multiple * value;
        }
      }
    }
    for (const auto& [place, sum] : sums) {
      sizes[j] += std::abs(sum.hi) * norms[place.second];
    }
  }
  return sizes;
}

}  // namespace likelm
