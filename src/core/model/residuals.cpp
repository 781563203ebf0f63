#include "core/model/residuals.h"

#include "core/base/dense.h"
#include "core/design/rounding.h"
#include "core/rows/projector.h"

namespace likelm {
namespace {

// From this many rows, the time that plain residuals save is worth having.
constexpr double kManyRows = 0x1p16;

// Rows that repeat, as in discrete data, repeat their rounding too. So the
// error of a plain Z' A r can grow as n, which is as sqrt(n) standard errors.
bool refines_in_plain(const LeastSquares& solved, const Moments& moments) {
  constexpr double kMostError = 1e-12;
  const double signal_to_noise =
      magnitudes({solved.response.target.working}, moments.norms())[0] /
      solved.response.residual_norm;
  const double growth = signal_to_noise + std::sqrt(solved.factor.inflation);
  return 0x1p-53 * std::sqrt(moments.count) * growth <= kMostError;
}

// Extended moments need no refining, so only the residuals' own rounding
// counts. It is 13 digits below them if their terms cancel by no more than
// this.
bool cancels_little(const ExtendedMatrix& map, const LeastSquares& solved,
                    const Moments& moments) {
  constexpr double kMostCancellation = 1000.0;
  const Eigen::VectorXd norms = moments.norms();
  return absolute_inner(map.in().hi, norms.data(), norms.size()) <=
         kMostCancellation * solved.response.residual_norm;
}

Map choose_map(const Design& design, const LeastSquares& solved,
               const Moments& moments) {
  Map map = residual_map(solved.factor, solved.response);
  const bool plain = moments.precision == Precision::kPlain
                         ? refines_in_plain(solved, moments)
                         : moments.count >= kManyRows && !design.has_cells() &&
                               cancels_little(map.values, solved, moments);
  map.precision = plain ? Precision::kPlain : Precision::kExtended;
  return map;
}

// What one stripe of rows adds up.
struct Stripe {
  ExtendedMatrix gradient;
  ExtendedMatrix square;
  std::vector<std::uint64_t> checksums;
};

}  // namespace

ResidualSums write_residuals(const Layout& layout, const Data& data,
                             const LeastSquares& solved, const Moments& moments,
                             const Residuals& out, const Context& context) {
  const Map map = choose_map(layout.design, solved, moments);
  const double weight_scale = moments.weight_scale;
  const Source& response = data.sources[layout.design.response];
  const Index width =
      moments.precision == Precision::kPlain ? layout.width() : 0;
  const Pass pass(layout, data, map.precision,
                  2.0 * Projector::row_cost(layout, map));
  std::vector<Stripe> stripes(pass.stripes());

  const auto start = [&](Index stripe) {
    stripes[stripe] = {ExtendedMatrix(width, 1), ExtendedMatrix(1, 1),
                       std::vector<std::uint64_t>(out.unsurveyed.size())};
    return [&, &own = stripes[stripe],
            projector = Projector(layout, map, 1, context.kernels),
            weighted = ExtendedMatrix(Block::kRows, 1)](
               Block& block, Index /*fold*/) mutable {
      const Arithmetic& loops = block.loops();
      const Index rows = block.rows();
      const In r = projector.apply(block, 0, 1).in();
      loops.multiply(block.weights(1.0 / weight_scale), r, rows,
                     weighted.out());
      loops.inner(block.dense(), width, weighted.in(), rows,
                  own.gradient.out());
      loops.inner(r, 1, weighted.in(), rows, own.square.out());

      const Index count = block.count();
      Column written(out.residuals + block.position(0), count);
      written = ConstColumn(r.hi, count) * solved.response.target.scale;
      if (out.fitted == nullptr) return;
      Column(out.fitted + block.position(0), count) =
          ConstColumn(block.read(response, 0, 0.0), count) - written;
    };
  };
  pass.run(context, start, {}, [&](Index stripe, Index first, Index count) {
    add_checksums(out.unsurveyed, data.height, first, count, context.kernels,
                  stripes[stripe].checksums.data());
  });

  Stripe& all = stripes[0];
  for (Index stripe = 1; stripe < pass.stripes(); ++stripe) {
    all.gradient += stripes[stripe].gradient;
    all.square += stripes[stripe].square;
    for (std::size_t v = 0; v < all.checksums.size(); ++v) {
      all.checksums[v] += stripes[stripe].checksums[v];
    }
  }
  all.gradient *= weight_scale;
  // Summed from the rows, the RSS has no cancellation in it. But it has the
  // rows' rounding, which extended moments do not.
  const double norm =
      map.precision < moments.precision
          ? solved.response.residual_norm
          : square_root(all.square(0)).hi * std::sqrt(weight_scale);
  return {std::move(all.gradient), norm, std::move(all.checksums)};
}

}  // namespace likelm
