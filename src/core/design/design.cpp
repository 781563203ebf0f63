#include "core/design/design.h"

namespace likelm {

Design::Design(std::vector<Variable> variables, std::vector<Term> terms,
               Index response, std::vector<Index> offsets)
    : variables(std::move(variables)),
      terms(std::move(terms)),
      response(response),
      offsets(std::move(offsets)) {
  for (const Term& term : this->terms) add_products(term);
  for (const Index offset : this->offsets) add_products({{offset, false}});
  add_products({{response, false}});
}

void Design::add_products(const Term& term) {
  std::vector<Atom> products = {{}};
  for (const Use& use : term) {
    const std::size_t divisors = products.size();
    for (Index piece = 0; piece < variables.at(use.variable).pieces; ++piece) {
      for (std::size_t i = 0; i < divisors; ++i) {
        Atom product = products[i];
        product.emplace_back(use.variable, piece);
        products.push_back(std::move(product));
      }
    }
  }
  for (Atom& product : products) {
    if (indices_.emplace(product, size()).second) {
      atoms_.push_back(std::move(product));
    }
  }
}

}  // namespace likelm
