#include "core/design/columns.h"

namespace likelm {
namespace {

// An atom equals a dense one, in the rows that have `code` if it has a coder.
struct Place {
  Index dense;
  Index coder = -1;
  Index code = 0;
};

std::vector<Place> places_of(const Layout& layout) {
  std::vector<Place> places(layout.design.size());
  for (Index j = 0; j < layout.width(); ++j) places[layout.dense[j].atom] = {j};
  for (const auto& [coder, dense, atoms] : layout.strips) {
    for (Index code = 0; code < static_cast<Index>(atoms.size()); ++code) {
      places[atoms[code]] = {dense, coder, code};
    }
  }
  return places;
}

void add_atom(const Block& block, const Place& place, const Extended& multiple,
              ExtendedMatrix& sum) {
  const In z = block.dense(place.dense);
  if (place.coder < 0) {
    block.loops().combine(z, 1, {&multiple.hi, &multiple.lo, 0}, 1,
                          block.rows(), sum.out());
    return;
  }
  const int* codes = block.codes(place.coder);
  for (Index i = 0, count = block.count(); i < count; ++i) {
    if (codes[i] != place.code) continue;
    sum.set(i, 0, sum(i) + multiple * Extended{z.hi[i], z.lo[i]});
  }
}

}  // namespace

void write_columns(const Layout& layout, const Data& data,
                   const SparseMatrix& columns, double* out,
                   const Context& context) {
  const std::vector<Place> places = places_of(layout);
  const Pass pass(layout, data, Precision::kExtended,
                  2.0 * static_cast<double>(columns.size()));
  pass.run(context, [&](Index /*stripe*/) {
    return [&, sum = ExtendedMatrix(Block::kRows, 1)](Block& block,
                                                      Index /*fold*/) mutable {
      double* to = out;
      for (const SparseColumn& column : columns) {
        std::fill_n(sum.out().hi, block.rows(), 0.0);
        std::fill_n(sum.out().lo, block.rows(), 0.0);
        for (const Entry& entry : column) {
          add_atom(block, places[entry.row], entry.value, sum);
        }
        block.write(sum.in().hi, to);
        to += data.count;
      }
    };
  });
}

}  // namespace likelm
