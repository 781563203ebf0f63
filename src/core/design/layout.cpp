#include "core/design/layout.h"

namespace likelm {
namespace {

// Up to this many levels, columns of indicators are faster than codes.
constexpr Index kMostDenseLevels = 8;

// Whether each variable goes by code.
std::vector<bool> find_coded(const Design& design, Layout::Coded which) {
  std::vector<bool> coded;
  for (const Variable& variable : design.variables) {
    coded.push_back(which != Layout::Coded::kNone &&
                    variable.kind == Variable::Kind::kFactor &&
                    variable.pieces >= kMostDenseLevels);
  }
  for (const Term& term : design.terms) {
    if (which == Layout::Coded::kAll || term.size() < 2) continue;
    for (const Use& use : term) coded[use.variable] = false;
  }
  return coded;
}

Layout::Dense recipe(const Design& design, Index index,
                     const std::map<Atom, Index>& places) {
  const Atom& atom = design.atoms()[index];
  if (atom.empty()) return {index, {}};
  const Piece last = atom.back();
  if (atom.size() > 1) {
    return {index, last, places.at({atom.begin(), atom.end() - 1}),
            places.at({last})};
  }
  const auto [variable, piece] = last;
  if (piece % design.variables[variable].degree() == 0) return {index, last};
  const Index lower = places.at({{variable, piece - 1}});
  if (design.variables[variable].has_newton_basis()) {
    return {index, last, lower};
  }
  return {index, last, lower, places.at({{variable, 0}})};
}

}  // namespace

Layout::Layout(const Design& design, Coded coded) : design(design) {
  const std::vector<bool> is_coded = find_coded(design, coded);
  std::map<Atom, Index> dense_places;
  std::map<std::vector<Index>, Index> coder_places;
  std::map<std::pair<Index, Index>, Index> strip_places;

  for (Index index = 0; index < design.size(); ++index) {
    Atom rest;
    Coder coder{{}, 1};
    Index cell = 0;
    for (const auto& [variable, piece] : design.atoms()[index]) {
      if (is_coded[variable]) {
        coder.factors.push_back(variable);
        cell += piece * coder.cells;
        coder.cells *= design.variables[variable].pieces;
      } else {
        rest.emplace_back(variable, piece);
      }
    }
    if (coder.factors.empty()) {
      dense_places[rest] = width();
      dense.push_back(recipe(design, index, dense_places));
      continue;
    }
    const auto [at, new_coder] =
        coder_places.emplace(coder.factors, coders.size());
    if (new_coder) coders.push_back(coder);
    const std::pair<Index, Index> key = {at->second, dense_places.at(rest)};
    const auto [strip, new_strip] = strip_places.emplace(key, strips.size());
    if (new_strip) {
      strips.push_back(
          {key.first, key.second, std::vector<Index>(coder.cells)});
    }
    strips[strip->second].atoms[cell] = index;
  }
}

}  // namespace likelm
