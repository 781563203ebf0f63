#include "core/many/responses.h"

#include "core/base/dense.h"
#include "core/rows/projector.h"
#include "core/solve/estimates.h"

namespace likelm {
namespace {

// So many responses share each block of atoms.
constexpr Index kMostTogether = 256;
// And so many stay in cache while they are multiplied by it.
constexpr Index kMostAtOnce = 16;

// Extended moments leave 16 digits in an RSS that is this part of the squares.
constexpr double kLeastRss = 1e-14;

// The sum of the offsets, as a map.
ExtendedMatrix offset_map(const Design& design) {
  ExtendedMatrix map = to_dense({target_column(design)}, design.size());
  map *= -1.0;
  return map += to_dense({response_column(design)}, design.size());
}

// For some responses y, less the offsets, each centred and scaled.
struct Products {
  ExtendedMatrix atoms;    // Z' A y, a column each
  ExtendedMatrix squares;  // y' A y, as a row
};

class ResponseSolver {
 public:
  ResponseSolver(const Design& design, const Data& data, const Fit& fit,
                 const Source& responses, const Context& context)
      : layout_(design, Layout::Coded::kNone),
        data_(data),
        responses_(responses),
        moments_(fit.moments),
        factor_(fit.solved.factor),
        kept_(factor_.kept()),
        centred_(fit.solved.constant.residual_norm == 0.0),
        coordinates_(
            coordinates(factor_, Precision::kExtended, context).columns(kept_)),
        to_map_(coordinates_.transposed()),
        to_working_(
            inverse_upper(factor_, context).columns(kept_).transposed()),
        to_coef_(inverse_root(factor_, context).columns(kept_).transposed()),
        unit_errors_(column_norms(to_coef_.hi())),
        constant_coef_(user_coef(factor_, fit.solved.constant, context)),
        offsets_{offset_map(design), Precision::kExtended} {
    if (centred_) {
      offset_shift_ = offsets_.values(0);
      offsets_.values.set(0, 0, {});
    }
    for (Index i = 1; i < data.count && !data.weights.absent(); ++i) {
      if (data.weights[data.row(i)] > data.weights[data.row(heaviest_)]) {
        heaviest_ = i;
      }
    }
  }

  void solve(Index first, Index count, FitTable& table, Out means,
             const Context& context) const {
    std::vector<Step> steps;
    for (Index k = 0; k < count; ++k) steps.push_back(step_of(first + k));
    const Products sums = accumulate(first, steps, context);
    const ExtendedMatrix effects =
        product(sums.atoms.transposed(), coordinates_, context);
    const ExtendedMatrix coef = product(effects, to_coef_, context);
    const ExtendedMatrix map = product(effects, to_map_, context);
    const ExtendedMatrix working = product(effects, to_working_, context);
    ExtendedMatrix explained(count, 1);
    for (Index j = 0; j < effects.cols(); ++j) {
      context.kernels.extended.multiply_add(effects.in(0, j), effects.in(0, j),
                                            padded(count), explained.out());
    }

    for (Index k = 0; k < count; ++k) {
      const auto [shift, scale] = steps[k];
      double rounding = 0.0;
      for (Index j = 0; j < working.cols(); ++j) {
        rounding += std::abs(working(k, j).hi) * factor_.sizes[j];
      }
      table.overall[first + k] =
          overall(steps[k], sums.atoms(0, k), sums.squares(0, k), explained(k),
                  rounding);
      const Out mean = means.from(0, first + k);
      for (Index atom = 0; atom < map.cols(); ++atom) {
        Extended value = scaled(map(k, atom), scale) + offsets_.values(atom);
        if (atom == 0) value = value + extend(shift);
        mean.hi[atom] = value.hi;
        mean.lo[atom] = value.lo;
      }
      double& norm = table.overall[first + k].residual_norm;
      if (norm > 0.0 &&
          std::pow(norm / scale, 2) < kLeastRss * sums.squares(0, k).hi) {
        norm = norm_from_rows(first + k, mean, context);
      }
      for (Index j = 0; j < coef.cols(); ++j) {
        Extended value = scaled(coef(k, j), scale);
        if (constant_coef_(j).hi != 0.0) {
          value = value + (extend(shift) - offset_shift_) * constant_coef_(j);
        }
        if (!std::isfinite(value.hi)) throw OutOfRange();
        table.set(first + k, j, value.hi, unit_errors_[j]);
      }
    }
  }

 private:
  // Its value in the heaviest row, and about the first distance from that.
  Step step_of(Index response) const {
    const auto value = [&](Index position) {
      return responses_[response * data_.height + data_.row(position)];
    };
    const double shift = centred_ ? value(heaviest_) : 0.0;
    Index other = 0;
    while (other + 1 < data_.count && value(other) == shift) ++other;
    return {
        shift,
        power_below(std::max(
            {std::abs(value(other) - shift), std::abs(value(data_.count - 1)),
             largest(offsets_.values.in().hi, offsets_.values.rows())}))};
  }

  double norm_from_rows(Index response, Out mean,
                        const Context& context) const {
    Map map = {{layout_.width(), 1}, Precision::kExtended};
    std::copy_n(mean.hi, layout_.width(), map.values.out().hi);
    std::copy_n(mean.lo, layout_.width(), map.values.out().lo);
    std::vector<double> left(data_.count);
    response_residuals(layout_, data_, responses_, response, map, left.data(),
                       context);
    for (Index i = 0; i < data_.count && !data_.weights.absent(); ++i) {
      left[i] *= std::sqrt(data_.weights[data_.row(i)]);
    }
    return safe_norm(left.data(), data_.count);
  }

  void read_response(Block& block, Index response, Step step, In offsets,
                     Out out) const {
    block.loops().standardize(block.read(responses_, response, step.shift),
                              step.shift, 1.0 / step.scale, block.rows(), out);
    if (layout_.design.offsets.empty()) return;
    const Extended factor = extend(-1.0 / step.scale);
    block.loops().combine(offsets, 1, {&factor.hi, &factor.lo, 0}, 1,
                          block.rows(), out);
  }

  // Weights can set a column's rows on far scales, and then its
  // norm says nothing of the smaller ones.
  void add_products(const Block& block, In y, Index count, Out sums) const {
    const Index width = layout_.width();
    if (block.is_weighted()) {
      block.loops().cross(block.dense(), width, y, count, block.rows(), false,
                          sums);
    } else {
      block.loops().gram(block.dense(), width, y, count, block.rows(), false,
                         sums, {});
    }
  }

  Products accumulate(Index first, const std::vector<Step>& steps,
                      const Context& context) const {
    const auto count = static_cast<Index>(steps.size());
    const Index width = layout_.width();
    const Pass pass(layout_, data_, Precision::kExtended,
                    static_cast<double>(width * count),
                    2 * count * padded(width));
    std::vector<Products> sums(pass.stripes());
    pass.run(context, [&](Index stripe) {
      sums[stripe] = {{width, count}, {1, count}};
      return [&, &own = sums[stripe],
              y = ExtendedMatrix(Block::kRows, 1 + kMostAtOnce),
              projector = Projector(layout_, offsets_, 1, context.kernels)](
                 Block& block, Index /*fold*/) mutable {
        const Arithmetic& loops = block.loops();
        const Index rows = block.rows();
        const In weights = block.weights(1.0 / moments_.weight_scale);
        const In offsets = projector.apply(block, 0, 1).in();
        // The first column of `y` is for a response before it is weighted.
        for (Index k = 0; k < count; ++k) {
          const Index place = 1 + k % kMostAtOnce;
          const Index bare = block.is_weighted() ? 0 : place;
          read_response(block, first + k, steps[k], offsets, y.out(0, bare));
          if (block.is_weighted()) {
            loops.multiply(weights, y.in(), rows, y.out(0, place));
          }
          loops.cross(y.in(0, bare), 1, y.in(0, place), 1, rows, false,
                      own.squares.out(0, k));
          if (place < kMostAtOnce && k + 1 < count) continue;
          add_products(block, y.in(0, 1), place,
                       own.atoms.out(0, k + 1 - place));
        }
      };
    });
    for (Index stripe = 1; stripe < pass.stripes(); ++stripe) {
      sums[0].atoms += sums[stripe].atoms;
      sums[0].squares += sums[stripe].squares;
    }
    sums[0].atoms *= moments_.weight_scale;
    sums[0].squares *= moments_.weight_scale;
    return std::move(sums[0]);
  }

  // `rounding` is the columns' part of the size in Cholesky's test.
  Overall overall(Step step, Extended sum, Extended square, Extended explained,
                  double rounding) const {
    if (!std::isfinite(square.hi)) throw OutOfRange();
    const Extended weight = scaled(moments_.sums(0, 0), moments_.weight_scale);
    const auto root = [](Extended x) { return std::sqrt(std::max(x.hi, 0.0)); };
    const double size = rounding + root(square) +
                        (std::abs(step.shift) + std::abs(offset_shift_.hi)) /
                            step.scale * root(weight);
    const double norm = root(square - explained);
    const auto rank = static_cast<double>(kept_.size());
    const bool exact = rank >= moments_.count || norm <= kAliasing * size;
    if (centred_) explained = explained - sum * (sum / weight);
    return {moments_.count,
            rank,
            centred_ ? 1.0 : 0.0,
            exact ? 0.0 : norm * step.scale,
            root(explained) * step.scale,
            moments_.log_weight.hi,
            weight.hi};
  }

  Layout layout_;
  const Data& data_;
  const Source& responses_;
  const Moments& moments_;
  const Factor& factor_;
  std::vector<Index> kept_;
  bool centred_;
  ExtendedMatrix coordinates_;
  // A row of effects times each of these gives what its name says.
  ExtendedMatrix to_map_;
  ExtendedMatrix to_working_;
  ExtendedMatrix to_coef_;
  Eigen::VectorXd unit_errors_;
  ExtendedMatrix constant_coef_;
  Map offsets_;  // less `offset_shift_`
  Extended offset_shift_ = {};
  Index heaviest_ = 0;
};

}  // namespace

void fit_responses(const Design& design, const Data& data, const Fit& fit,
                   const Source& responses, FitTable& table, Out means,
                   const Context& context) {
  const ResponseSolver solver(design, data, fit, responses, context);
  const Index count = table.coef.rows();
  const Index parts = (count + kMostTogether - 1) / kMostTogether;
  if (parts == 1) return solver.solve(0, count, table, means, context);
  context.run(parts, [&](Index part, const Tick& tick) {
    const Index first = count * part / parts;
    solver.solve(first, count * (part + 1) / parts - first, table, means,
                 context.in_task(tick));
  });
}

void response_residuals(const Layout& layout, const Data& data,
                        const Source& responses, Index first, const Map& means,
                        double* out, const Context& context) {
  const Pass pass(layout, data, Precision::kExtended,
                  Projector::row_cost(layout, means));
  pass.run(context, [&](Index /*stripe*/) {
    return [&, projector = Projector(layout, means, 1, context.kernels),
            y = ExtendedMatrix(Block::kRows, 1)](Block& block,
                                                 Index /*fold*/) mutable {
      const Extended minus_one = extend(-1.0);
      for (Index k = 0; k < means.values.cols(); ++k) {
        block.loops().standardize(block.read(responses, first + k, 0.0), 0.0,
                                  1.0, block.rows(), y.out());
        block.loops().combine(projector.apply(block, k, 1).in(), 1,
                              {&minus_one.hi, &minus_one.lo, 0}, 1,
                              block.rows(), y.out());
        block.write(y.in().hi, out + k * data.count);
      }
    };
  });
}

}  // namespace likelm
