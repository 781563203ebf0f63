#include "core/base/big.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace likelm {
namespace {

// A sum of kMostDigits products of two digits fits in 63 bits.
constexpr int kDigitBits = 28;
constexpr std::int64_t kBase = std::int64_t{1} << unsigned{kDigitBits};
constexpr int kMostDigits = 38;

}  // namespace

// Carries, and then keeps the leading digits.
Big::Big(Digits digits, int exponent)
    : digits_(std::move(digits)), exponent_(exponent) {
  std::int64_t carry = 0;
  for (int i = size() - 1; i >= 0 || carry != 0; --i) {
    if (i < 0) {
      digits_.insert(digits_.begin(), 0);
      ++exponent_;
    }
    std::int64_t& digit = digits_[std::max(i, 0)];
    digit += carry;
    carry = (digit + (digit < 0 ? -kBase : kBase) / 2) / kBase;
    digit -= carry * kBase;
  }
  const auto first = std::find_if(digits_.begin(), digits_.end(),
                                  [](std::int64_t d) { return d != 0; });
  exponent_ -= static_cast<int>(first - digits_.begin());
  digits_.erase(digits_.begin(), first);
  while (size() > kMostDigits || (size() > 0 && digits_.back() == 0)) {
    digits_.pop_back();
  }
  hi = Extended(*this).hi;
}

Big Big::from_double(double x) {
  if (!std::isfinite(x)) throw std::invalid_argument("a number is not finite");
  if (x == 0.0) return {};
  const int exponent = std::ilogb(x) / kDigitBits;
  Digits digits;
  for (x = std::ldexp(x, -kDigitBits * exponent); x != 0.0;) {
    double whole = 0.0;
    x = std::modf(x, &whole) * kBase;
    digits.push_back(static_cast<std::int64_t>(whole));
  }
  return {std::move(digits), exponent};
}

Big::Big(Extended x) : Big(from_double(x.hi) + from_double(x.lo)) {}

Big::operator Extended() const {
  Extended sum{};
  for (int i = std::min(size(), 6) - 1; i >= 0; --i) {
    sum = scaled(sum, 1.0 / kBase) + extend(static_cast<double>(digits_[i]));
  }
  const int bits = kDigitBits * exponent_;
  return {std::ldexp(sum.hi, bits), std::ldexp(sum.lo, bits)};
}

Big operator+(const Big& a, const Big& b) {
  if (a.size() == 0) return b;
  if (b.size() == 0) return a;
  if (a.exponent_ < b.exponent_) return b + a;
  const int gap = a.exponent_ - b.exponent_;
  Big::Digits sum = a.digits_;
  sum.resize(std::max(a.size(), gap + b.size()));
  for (int i = 0; i < b.size(); ++i) sum[gap + i] += b.digits_[i];
  return {std::move(sum), a.exponent_};
}

Big operator*(const Big& a, const Big& b) {
  const int size = std::min(a.size() + b.size(), kMostDigits + 2);
  Big::Digits sum(size);
  for (int k = 0; k < size; ++k) {
    std::int64_t digit = 0;
    const int end = std::min(k + 1, a.size());
    for (int i = std::max(0, k + 1 - b.size()); i < end; ++i) {
      digit += a.digits_[i] * b.digits_[k - i];
    }
    sum[k] = digit;
  }
  return {std::move(sum), a.exponent_ + b.exponent_};
}

// Each of Newton's steps r += r (1 - b r) doubles the digits of r = 1 / b.
Big operator/(const Big& a, const Big& b) {
  const Big one({1}, 0);
  const Big near_one(b.digits_, 0);
  Big r(extend(1.0) / Extended(near_one));
  for (int step = 0; step < 4; ++step) r = r + r * (one - near_one * r);
  return a * Big(r.digits_, r.exponent_ - b.exponent_);
}

}  // namespace likelm
