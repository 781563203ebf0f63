#include "core/solve/trimmed.h"

#include <algorithm>
#include <utility>

#include "core/design/expansion.h"

namespace likelm {
namespace {

// A column that is zero in every row has no tolerance at all.
constexpr double kLeastTolerance = 1e-60;

// rest += factor column
void add_multiple(const SparseColumn& column, Extended factor,
                  std::vector<Extended>& rest) {
  for (const auto& [row, value] : column) {
    rest[row] = rest[row] + factor * value;
  }
}

// The entries of `dense` that are not zero. It is left all zero.
SparseColumn drain(std::vector<Extended>& dense) {
  SparseColumn column;
  for (Index row = 0; row < static_cast<Index>(dense.size()); ++row) {
    if (dense[row].hi == 0.0) continue;
    append(column, row, std::exchange(dense[row], {}));
  }
  return column;
}

class Trimmer {
 public:
  Trimmer(const Factor& whole, const Context& context)
      : whole_(whole),
        kept_(whole.kept()),
        rank_(static_cast<Index>(kept_.size())),
        shares_(whole.columns()) {
    Factor& factor = found_.factor;
    factor.atoms = whole.atoms;
    factor.precision = whole.precision;
    factor.inflation = whole.inflation;
    factor.upper = ExtendedMatrix(rank_, rank_);
    factor.sizes.resize(rank_);
    factor.tolerance.resize(rank_);
    for (Index k = 0; k < rank_; ++k) {
      copy_column(kept_[k], factor.upper, k);
      factor.sizes[k] = whole.sizes[kept_[k]];
      factor.tolerance[k] = whole.tolerance[kept_[k]];
      factor.basis.working.push_back(whole.basis.working[kept_[k]]);
      shares_[kept_[k]] = {{k, extend(1.0)}};
    }
    for (Index j = 0; j < whole.columns(); ++j) {
      if (whole.aliased(j)) project(j, context);
    }
  }

  Trimmed run() && {
    Factor& factor = found_.factor;
    for (const Index j : kept_) {
      factor.basis.change.push_back(on_kept(whole_.basis.change[j], true));
      if (whole_.to_user.empty()) continue;
      factor.to_user.push_back(on_kept(whole_.to_user[j], false));
    }
    add_relations();
    return std::move(found_);
  }

 private:
  void copy_column(Index j, ExtendedMatrix& to, Index column) const {
    for (Index k = 0; k < rank_ && kept_[k] <= j; ++k) {
      to.set(k, column, whole_.upper(kept_[k], j));
    }
  }

  void project(Index j, const Context& context) {
    if (whole_.tolerance[j] == 0.0) return;
    ExtendedMatrix column(rank_, 1);
    copy_column(j, column, 0);
    column = back_substitute(found_.factor, std::move(column), context);
    for (Index k = 0; k < rank_; ++k) append(shares_[j], k, column(k));
    context.poll(static_cast<double>(j) /
                 static_cast<double>(whole_.columns()));
  }

  // A column that has a row for each working column, with one for each kept
  // one. An aliased row is `shared` among those that explain it, or dropped.
  SparseColumn on_kept(const SparseColumn& column, bool shared) const {
    std::vector<Extended> sums(rank_);
    for (const auto& [j, value] : column) {
      if (shared || !whole_.aliased(j)) add_multiple(shares_[j], value, sums);
    }
    return drain(sums);
  }

  void add_relations() {
    const Factor& factor = found_.factor;
    double least = 0.0;
    for (Index k = 0; k < rank_; ++k) {
      least = std::max(least, kLeastTolerance * factor.upper(k, k).hi);
    }
    std::vector<Extended> rest(factor.atoms);
    for (Index j = 0; j < whole_.columns(); ++j) {
      SparseColumn relation = whole_.basis.working[j];
      if (!whole_.aliased(j) || relation.empty()) continue;
      if (!shares_[j].empty()) {
        add_multiple(relation, extend(1.0), rest);
        for (const auto& [k, share] : shares_[j]) {
          add_multiple(factor.basis.working[k], -share, rest);
        }
        relation = drain(rest);
      }
      const double tolerance = std::max(whole_.tolerance[j], least);
      const double unit =
          std::ldexp(1.0, tolerance > 0.0 ? -std::ilogb(tolerance) : 0);
      for (Entry& entry : relation) entry.value = scaled(entry.value, unit);
      found_.relations.push_back(std::move(relation));
    }
  }

  const Factor& whole_;
  std::vector<Index> kept_;
  Index rank_;
  SparseMatrix shares_;  // each working column, in the kept ones
  Trimmed found_;
};

}  // namespace

Trimmed trim(const Factor& factor, const Context& context) {
  return Trimmer(factor, context).run();
}

SparseMatrix merge_exclusive(const Design& design, SparseMatrix relations) {
  SparseMatrix merged;
  std::map<Atom, std::size_t> places;
  for (SparseColumn& relation : relations) {
    if (relation.size() != 1) {
      merged.push_back(std::move(relation));
      continue;
    }
    Atom family = design.atoms()[relation[0].row];
    for (auto& [v, piece] : family) {
      if (design.variables[v].kind == Variable::Kind::kFactor) piece = 0;
    }
    const auto [at, is_new] = places.emplace(family, merged.size());
    if (is_new) merged.emplace_back();
    merged[at->second].push_back(relation[0]);
  }
  return merged;
}

}  // namespace likelm
