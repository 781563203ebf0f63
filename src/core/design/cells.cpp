#include "core/design/cells.h"

#include <algorithm>

namespace likelm {
namespace {

constexpr Index kRowsPerPoll = Index{1} << 16U;

// Adds the atoms of the terms that hold variable v, if the total then stays
// within `most`.
bool add_atoms(const Design& design, Index v, std::size_t most,
               std::set<Atom>& atoms) {
  const auto is_v = [v](const Use& use) { return use.variable == v; };
  std::set<Atom> added;
  for (const Term& term : design.terms) {
    if (std::none_of(term.begin(), term.end(), is_v)) continue;
    const std::set<Index> members = design.closure(term);
    std::size_t count = 1;
    for (const Index member : members) {
      count *= design.variables[member].pieces + 1;
    }
    if (count > most) return false;
    for (Atom& atom : design.products(members)) {
      if (atoms.count(atom) == 0) added.insert(std::move(atom));
    }
    if (atoms.size() + added.size() > most) return false;
  }
  atoms.merge(added);
  return true;
}

// A piece that is zero throughout a cell takes the least scale of the other
// cells. The first level is had by subtraction, in which a larger one would
// swamp theirs.
void add_missing_steps(std::vector<Centring>& cells, std::size_t degree) {
  for (std::size_t k = 0; k < degree; ++k) {
    double least = HUGE_VAL;
    for (const auto& [steps, nodes] : cells) {
      if (steps.size() > k) least = std::min(least, steps[k].scale);
    }
    for (auto& [steps, nodes] : cells) {
      if (steps.size() > k) continue;
      const double shift = nodes.empty() ? 0.0 : nodes.back();
      steps.push_back({shift, least < HUGE_VAL ? least : power_below(shift)});
    }
  }
}

// Another variable may pick out rows that are small within a first level, which
// is had by subtraction. Later levels are held directly and lose nothing by
// being tiny, so they are shrunk out of its way: by up to 2^200 in any atom.
void shrink_later_levels(const Design& design, const Variable& variable,
                         std::vector<Centring>& cells) {
  const auto& all = design.variables;
  const Index shares =
      variable.degree() * static_cast<Index>(variable.within.size()) *
      std::count_if(all.begin(), all.end(),
                    [](const Variable& v) { return v.degree() > 1; });
  if (variable.degree() == 1 || shares == 0) return;
  const double power = std::ldexp(1.0, static_cast<int>(200 / shares));
  for (Index cell = 0; cell < static_cast<Index>(cells.size()); ++cell) {
    Index rest = cell;
    for (const Index factor : variable.within) {
      if (rest % design.levels(factor) > 0) {
        for (Step& step : cells[cell].steps) step.scale *= power;
      }
      rest /= design.levels(factor);
    }
  }
}

}  // namespace

std::vector<std::set<Index>> partners(const Design& design) {
  std::vector<std::set<Index>> found(design.variables.size());
  for (const Term& term : design.terms) {
    for (const Use& a : term) {
      for (const Use& b : term) {
        if (&a != &b) found[a.variable].insert(b.variable);
      }
    }
  }
  return found;
}

bool has_products(const Design& design) {
  for (const Term& term : design.terms) {
    for (const Use& use : term) {
      const Variable& variable = design.variables[use.variable];
      if (variable.kind == Variable::Kind::kFactor) continue;
      if (term.size() > 1 || variable.degree() > 1) return true;
    }
  }
  return false;
}

void choose_cells(Design& design,
                  const std::vector<std::set<Index>>& candidates,
                  Index most_atoms) {
  std::set<Atom> atoms(design.atoms().begin(), design.atoms().end());
  const Index most = std::max(design.size(), most_atoms);
  for (Index v = 0; v < static_cast<Index>(candidates.size()); ++v) {
    Variable& variable = design.variables[v];
    if (variable.kind == Variable::Kind::kFactor) continue;
    for (const Index factor : candidates[v]) {
      if (design.variables[factor].kind != Variable::Kind::kFactor) continue;
      variable.within.push_back(factor);
      if (!add_atoms(design, v, most, atoms)) variable.within.pop_back();
    }
  }
  design.list_atoms();
}

void centre_on_nodes(Design& design, Index v, Index column,
                     const std::set<Index>& partners,
                     const std::function<void(const AddValue&)>& feed) {
  Variable& variable = design.variables[v];
  const bool newton = partners.size() == variable.within.size();
  const Index degree = newton ? variable.degree() : 1;
  std::vector<Centring> cells(design.cells(v));
  feed([&](Index cell, double x) { cells[cell].add(x, degree); });
  if (!newton) shrink_later_levels(design, variable, cells);
  add_missing_steps(cells, degree);
  variable.centrings[column] = std::move(cells);
}

void centre_by_cell(Design& design, const Data& data, const Context& context) {
  const std::vector<std::set<Index>> others = partners(design);
  const auto add_rows = [&](Index v, Index column, const AddValue& add) {
    for (Index position = 0; position < data.count; ++position) {
      if ((position + 1) % kRowsPerPoll == 0) context.poll(0.0);
      const Index row = data.row(position);
      const auto level_of = [&](Index factor) {
        const Source& codes = data.sources[factor];
        return codes.levels.at(static_cast<std::size_t>(codes[row]));
      };
      add(design.cell(v, level_of),
          data.sources[v].rounded(column * data.height + row));
    }
  };
  for (Index v = 0; v < static_cast<Index>(others.size()); ++v) {
    if (others[v].empty() && design.variables[v].degree() == 1) continue;
    for (Index j = 0; j < design.variables[v].numeric_columns(); ++j) {
      centre_on_nodes(design, v, j, others[v],
                      [&](const AddValue& add) { add_rows(v, j, add); });
    }
  }
}

std::vector<Index> cell_places(const Design& from, const Design& to, Index v,
                               const LevelPlaces& levels) {
  std::vector<Index> places;
  std::map<Index, Index> level;
  for (Index cell = 0; cell < from.cells(v); ++cell) {
    Index rest = cell;
    for (const Index factor : from.variables[v].within) {
      level[factor] = levels.at(factor).at(rest % from.levels(factor));
      rest /= from.levels(factor);
    }
    places.push_back(to.cell(v, [&](Index f) { return level.at(f); }));
  }
  return places;
}

}  // namespace likelm
