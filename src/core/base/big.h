// Numbers of about 300 digits, for the little algebra on a design's columns
// that cancels more than extended precision holds. They never touch the rows.
#pragma once

#include <cstdint>
#include <vector>

#include "core/kernels/extended.h"

namespace likelm {

class Big {
 public:
  Big() = default;
  explicit Big(Extended x);
  explicit operator Extended() const;

  friend Big operator+(const Big& a, const Big& b);
  friend Big operator*(const Big& a, const Big& b);
  friend Big operator/(const Big& a, const Big& b);
  friend Big operator-(const Big& a, Big b) {
    for (std::int64_t& digit : b.digits_) digit = -digit;
    b.hi = -b.hi;
    return a + b;
  }
  friend Big scaled(const Big& x, double power) {
    return x * Big(extend(power));
  }

  double hi = 0.0;  // the nearest double

 private:
  using Digits = std::vector<std::int64_t>;

  Big(Digits digits, int exponent);
  static Big from_double(double x);
  int size() const { return static_cast<int>(digits_.size()); }

  // The value is the sum of digits_[i] B^(exponent_ - i). Digits have signs and
  // are at most B / 2 in size, and neither the first nor the last is zero.
  Digits digits_;
  int exponent_ = 0;
};

}  // namespace likelm
