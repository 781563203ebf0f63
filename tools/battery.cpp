// Tests of the core alone, for systems on which R cannot be run. Each problem
// is made of small whole numbers, so its answer is known exactly. All are run
// on every kernel, from each alignment of the stack.
#include <cstdio>
#include <random>

#include "core/base/svd.h"
#include "core/descent/descent.h"
#include "core/model/fit.h"
#include "core/solve/estimates.h"

namespace {

using namespace likelm;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Whole numbers from -most to most.
MatrixXd whole_numbers(Index rows, Index cols, int most) {
  static std::mt19937 engine;
  std::uniform_int_distribution<int> draw(-most, most);
  return MatrixXd::NullaryExpr(rows, cols, [&] { return draw(engine); });
}

bool is_near(const MatrixXd& found, const MatrixXd& exact, double tolerance) {
  return (found - exact).norm() <= tolerance * exact.norm();
}

// Every part of a tile. Extended sums have more bits than a double holds.
bool products_are_exact(const Context& context, Precision precision) {
  const int most = precision == Precision::kPlain ? 1 << 20 : 1 << 28;
  for (Index shape = 0; shape < 11 * 11; ++shape) {
    const ExtendedMatrix a(whole_numbers(70, 1 + shape % 11, most));
    const ExtendedMatrix b(whole_numbers(70, 1 + shape / 11, most));
    const ExtendedMatrix results[] = {
        cross(a, b, precision, context),
        product(a.transposed(), b, precision, context)};
    for (Index at = 0; at < a.cols() * b.cols(); ++at) {
      const Index i = at % a.cols();
      const Index j = at / a.cols();
      std::int64_t sum = 0;
      for (Index k = 0; k < a.rows(); ++k) {
        sum += std::llround(a(k, i).hi) * std::llround(b(k, j).hi);
      }
      for (const ExtendedMatrix& result : results) {
        const auto [hi, lo] = result(i, j);
        if (std::llround(hi) + std::llround(lo) != sum) return false;
      }
    }
  }
  return true;
}

bool digests_agree(const Context& context) {
  MatrixXd x = whole_numbers(101, 1, 1000);
  const Digest ours = context.kernels.digest(x.data(), 7, x.size());
  const Digest baseline = kBaselineKernels.digest(x.data(), 7, x.size());
  x(50) = HUGE_VAL;
  return ours.finite && ours.checksum == baseline.checksum &&
         !context.kernels.digest(x.data(), 7, x.size()).finite;
}

Variable variable(Variable::Kind kind, Index pieces) {
  Variable made{};
  made.kind = kind;
  made.pieces = pieces;
  made.uncentre();
  return made;
}

// A response of x's whose noise is +1 in the first half of the rows and -1 in
// the second. The halves have the same x, so least squares finds `coef`.
struct Problem {
  Variable x;
  Source source;
  VectorXd coef;
  VectorXd half_mean;

  VectorXd solve(const Context& context, bool weighted) const {
    const Index half = half_mean.size();
    VectorXd y(2 * half);
    y << half_mean.array() + 1.0, half_mean.array() - 1.0;
    const VectorXd weights = VectorXd::LinSpaced(half, 1, 3).replicate(2, 1);
    Design design({variable(Variable::Kind::kNumeric, 1), x},
                  {{}, {{1, false}}}, 0, {});
    Data data;
    data.sources = {{y.data(), nullptr, {}}, source};
    data.weights.reals = weighted ? weights.data() : nullptr;
    data.height = data.count = y.size();
    VectorXd residuals(y.size());
    VectorXd fitted(y.size());
    const Fit fit =
        fit_rows(design, data, {residuals.data(), fitted.data()}, context);
    return estimate(fit.solved, context).coef.hi();
  }

  // With the same bits on any number of threads.
  bool is_solved(const Context& context, double tolerance) const {
    const Context alone{context.kernels, 1, context.poll};
    for (const bool weighted : {false, true}) {
      const VectorXd found = solve(context, weighted);
      if (!is_near(found, coef, tolerance)) return false;
      if (found != solve(alone, weighted)) return false;
    }
    return true;
  }
};

bool fits_columns(const Context& context, Index half, Index cols) {
  const MatrixXd x = whole_numbers(half, cols, 100);
  const MatrixXd both = x.replicate(2, 1);
  const VectorXd coef = whole_numbers(cols + 1, 1, 9);
  return Problem{variable(Variable::Kind::kNumeric, cols),
                 {both.data(), nullptr, {}},
                 coef,
                 x.lazyProduct(coef.tail(cols)).array() + coef[0]}
      .is_solved(context, 1e-12);
}

// 1 + x + ... + x^8, for which doubles alone would keep few digits.
bool fits_polynomial(const Context& context) {
  const VectorXd x = VectorXd::LinSpaced(41, 20, 60).replicate(2, 1);
  VectorXd mean = VectorXd::Ones(41);
  for (int k = 0; k < 8; ++k) mean = mean.array() * x.head(41).array() + 1.0;
  return Problem{variable(Variable::Kind::kPolynomial, 8),
                 {x.data(), nullptr, {}},
                 VectorXd::Ones(9),
                 mean}
      .is_solved(context, 1e-12);
}

bool fits_factor(const Context& context) {
  constexpr int kLevels = 50;
  const VectorXd coef = whole_numbers(kLevels, 1, 9);
  VectorXd mean(100 * kLevels);
  std::vector<int> codes(2 * mean.size());
  Source source{nullptr, codes.data(), std::vector<int>(kLevels)};
  for (Index i = 0; i < 2 * mean.size(); ++i) {
    const auto level = static_cast<int>(i % kLevels);
    codes[i] = source.levels[level] = level;
    mean[i % mean.size()] = coef[0] + (level > 0 ? coef[level] : 0.0);
  }
  return Problem{variable(Variable::Kind::kFactor, kLevels - 1), source, coef,
                 mean}
      .is_solved(context, 1e-15);
}

bool decomposes(const Context& context) {
  const MatrixXd a = whole_numbers(20, 30, 100);
  const auto [left, values, right] = decompose(a, false, context);
  const MatrixXd images = a.lazyProduct(right);
  return is_near(images, left * values.asDiagonal(), 1e-13) &&
         left.isUnitary(1e-13) && right.isUnitary(1e-13);
}

bool descends(const Context& context) {
  const MatrixXd x = whole_numbers(1001, 13, 100);
  const VectorXd coef = whole_numbers(x.cols(), 1, 9);
  const VectorXd y = x.lazyProduct(coef);
  const descent::Fit fit = descent::fit(
      descent::DenseView(x.data(), x.rows(), x.cols()), {y.data(), y.size()},
      {descent::Method::kConjugateGradients, 1e-10, 1000, context});
  return is_near(fit.coef, coef, 1e-10);
}

bool passes_exceptions_on(const Context& context) {
  try {
    context.run(8, [](Index, const Tick&) { throw OutOfRange(); });
  } catch (const OutOfRange&) {
    return true;
  }
  return false;
}

[[gnu::noinline]] int count_failures(const Kernels& kernels) {
  const Context context{kernels, 2, [](double) {}};
  const std::pair<const char*, bool> results[] = {
      {"plain products", products_are_exact(context, Precision::kPlain)},
      {"extended products", products_are_exact(context, Precision::kExtended)},
      {"checksums", digests_agree(context)},
      {"a small fit", fits_columns(context, 15, 3)},
      {"a tall fit", fits_columns(context, 20011, 11)},
      {"a wide fit", fits_columns(context, 500, 150)},
      {"a polynomial", fits_polynomial(context)},
      {"a factor", fits_factor(context)},
      {"singular values", decomposes(context)},
      {"descent", descends(context)},
      {"exceptions in threads", passes_exceptions_on(context)}};
  int failures = 0;
  for (const auto& [name, passed] : results) {
    if (!passed) std::printf("FAILED on %s: %s\n", kernels.name, name);
    failures += passed ? 0 : 1;
  }
  return failures;
}

[[gnu::noinline]] int count_failures_below(int bytes, const Kernels& kernels) {
  auto* gap = static_cast<volatile char*>(__builtin_alloca(bytes));
  *gap = 0;
  return count_failures(kernels) + *gap;
}

}  // namespace

int main() {
  int total = 0;
  for (const Kernels* kernels : supported_kernels()) {
    int failures = 0;
    for (int bytes = 16; bytes <= 64; bytes += 16) {
      failures += count_failures_below(bytes, *kernels);
    }
    std::printf("%s: %d failures\n", kernels->name, failures);
    total += failures;
  }
  return total == 0 ? 0 : 1;
}
