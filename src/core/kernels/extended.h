// *Extended* precision is double-double: about 32 digits from pairs of doubles,
// or from pairs of vectors of doubles. *Plain* precision is double.
//
// Compilers fuse a product into a later sum on their own, which would break
// the error-free steps. So wherever the hardware can fuse, the one product
// whose rounding matters is itself a fused operation, which they leave alone.
//
// Every function is static, so that a copy compiled for a later instruction set
// can never be linked into baseline code.
#pragma once

#include <cmath>

#if defined(__FMA__) || defined(__FP_FAST_FMA) || defined(__ARM_FEATURE_FMA)
#define LIKELM_FUSES
#endif

namespace likelm {

// The value hi + lo.
template <class T>
struct Pair {
  T hi;
  T lo;
};
using Extended = Pair<double>;

static inline double fused(double a, double b, double c) {
  return __builtin_fma(a, b, c);
}

template <class T>
static inline Pair<T> exact_sum(T a, T b) {
  const T sum = a + b;
  const T from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

template <class T>
static inline Pair<T> exact_product(T a, T b) {
#ifdef LIKELM_FUSES
  const T product = fused(a, b, T{});
  return {product, fused(a, b, -product)};
#else
  // Dekker's product, on halves of 26 bits.
  const auto split = [](T x) {
    const T large = x * 134217729.0;
    const T top = large - (large - x);
    return Pair<T>{top, x - top};
  };
  const Pair<T> x = split(a);
  const Pair<T> y = split(b);
  const T product = a * b;
  return {product,
          ((x.hi * y.hi - product) + x.hi * y.lo + x.lo * y.hi) + x.lo * y.lo};
#endif
}

// The same value, with hi its nearest double.
template <class T>
static inline Pair<T> normalized(Pair<T> x) {
  const T hi = x.hi + x.lo;
  return {hi, x.lo - (hi - x.hi)};
}

// sum + a b, not normalized: for runs of a few dozen terms.
template <class T>
static inline Pair<T> add_product(Pair<T> sum, Pair<T> a, Pair<T> b) {
  const Pair<T> product = exact_product(a.hi, b.hi);
  const Pair<T> total = exact_sum(sum.hi, product.hi);
  const T small = a.lo * b.hi + (a.hi * b.lo + product.lo);
  return {total.hi, sum.lo + (total.lo + small)};
}

template <class T>
static inline Pair<T> operator+(Pair<T> a, Pair<T> b) {
  const Pair<T> sum = exact_sum(a.hi, b.hi);
  return normalized(Pair<T>{sum.hi, sum.lo + (a.lo + b.lo)});
}

template <class T>
static inline Pair<T> operator-(Pair<T> a) {
  return {-a.hi, -a.lo};
}

template <class T>
static inline Pair<T> operator-(Pair<T> a, Pair<T> b) {
  return a + -b;
}

template <class T>
static inline Pair<T> operator*(Pair<T> a, Pair<T> b) {
  const Pair<T> product = exact_product(a.hi, b.hi);
  return normalized(
      Pair<T>{product.hi, a.lo * b.hi + (a.hi * b.lo + product.lo)});
}

static inline Extended extend(double x) { return {x, 0.0}; }

static inline Extended operator/(Extended a, Extended b) {
  const double first = a.hi / b.hi;
  return normalized(Extended{first, (a - b * extend(first)).hi / b.hi});
}

static inline Extended square_root(Extended x) {
  const double first = std::sqrt(x.hi);
  if (first == 0.0) return {};
  return normalized(
      Extended{first, (x - exact_product(first, first)).hi / (2.0 * first)});
}

// Exact when `power` is a power of two.
static inline Extended scaled(Extended x, double power) {
  return {x.hi * power, x.lo * power};
}

}  // namespace likelm
