#include "core/design/design.h"

namespace likelm {

Design::Design(std::vector<Variable> variables, std::vector<Term> terms,
               Index response, std::vector<Index> offsets)
    : variables(std::move(variables)),
      response(response),
      offsets(std::move(offsets)) {
  set_terms(std::move(terms));
  list_atoms();
}

void Design::set_terms(std::vector<Term> others) {
  terms = std::move(others);
  for (Index v = 0; v < static_cast<Index>(variables.size()); ++v) {
    if (variables[v].parts.empty()) continue;
    for (Term& term : terms) {
      std::vector<Index> single;
      Term rest;
      for (const Use& use : term) {
        const Variable& own = variables.at(use.variable);
        if (own.kind == Variable::Kind::kNumeric && own.pieces == 1) {
          single.push_back(use.variable);
        } else {
          rest.push_back(use);
        }
      }
      if (single != variables[v].parts) continue;
      rest.push_back({v, false});
      term = std::move(rest);
    }
  }
}

std::set<Index> Design::closure(const Term& term) const {
  std::set<Index> members;
  for (const Use& use : term) {
    const std::vector<Index>& within = variables.at(use.variable).within;
    members.insert(use.variable);
    members.insert(within.begin(), within.end());
  }
  return members;
}

std::vector<Atom> Design::products(const std::set<Index>& members) const {
  std::vector<Atom> products = {{}};
  for (const Index v : members) {
    const std::size_t divisors = products.size();
    for (Index piece = 0; piece < variables.at(v).pieces; ++piece) {
      for (std::size_t i = 0; i < divisors; ++i) {
        Atom product = products[i];
        product.emplace_back(v, piece);
        products.push_back(std::move(product));
      }
    }
  }
  return products;
}

void Design::list_atoms() {
  atoms_.clear();
  indices_.clear();
  const auto add = [this](const Term& term) {
    for (Atom& product : products(closure(term))) {
      if (indices_.emplace(product, size()).second) {
        atoms_.push_back(std::move(product));
      }
    }
  };
  for (const Term& term : terms) add(term);
  for (const Index offset : offsets) add({{offset, false}});
  add({{response, false}});
}

Index Design::cells(Index v) const {
  return cell(v, [this](Index factor) { return levels(factor) - 1; }) + 1;
}

bool Design::has_cells() const {
  return std::any_of(variables.begin(), variables.end(),
                     [](const Variable& v) { return !v.within.empty(); });
}

}  // namespace likelm
