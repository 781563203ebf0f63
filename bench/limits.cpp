// The fastest that two threads read memory, and multiply and add.
// [[Rcpp::plugins(cpp17)]]
#include <Rcpp.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <thread>
#include <vector>

namespace {

#if defined(__AVX512F__)
constexpr std::size_t kBytes = 64;
#elif defined(__AVX__)
constexpr std::size_t kBytes = 32;
#else
constexpr std::size_t kBytes = 16;
#endif
using Pack = double __attribute__((vector_size(kBytes)));

// Of several runs of work(0) beside work(1). Their results are kept, so that
// the compiler cannot skip them.
template <class Work>
double least_seconds(Work work) {
  using Clock = std::chrono::steady_clock;
  volatile double kept[2];
  double least = HUGE_VAL;
  for (int run = 0; run < 15; ++run) {
    const Clock::time_point start = Clock::now();
    std::thread other([&] { kept[1] = work(1); });
    kept[0] = work(0);
    other.join();
    const std::chrono::duration<double> taken = Clock::now() - start;
    least = std::min(least, taken.count());
  }
  return least;
}

}  // namespace

// [[Rcpp::export]]
double bytes_a_second() {
  constexpr std::size_t kEach = (std::size_t{1} << 28U) / kBytes;
  constexpr std::size_t kLead = 4096 / kBytes;
  const std::vector<Pack> memory(2 * kEach + kLead);
  return 2.0 * kEach * kBytes / least_seconds([&](std::size_t half) {
           Pack sum{};
           for (std::size_t i = half * kEach; i < (half + 1) * kEach; ++i) {
             __builtin_prefetch(&memory[i + kLead], 0, 2);
             sum += memory[i];
           }
           return sum[0];
         });
}

// [[Rcpp::export]]
double flops_a_second() {
  constexpr int kSteps = 1 << 22;
  constexpr int kChains = 12;
  const double flops = 2.0 * kSteps * kChains * kBytes / sizeof(double);
  return 2.0 * flops / least_seconds([](int half) {
           Pack chains[kChains];
           Pack factor{};
           for (std::size_t lane = 0; lane < kBytes / 8; ++lane) {
             factor[lane] = 1.0 / static_cast<double>(2 + half + lane);
           }
#pragma GCC unroll 12
           for (int k = 0; k < kChains; ++k) chains[k] = factor + 1.0 * k;
           for (int step = 0; step < kSteps; ++step) {
#pragma GCC unroll 12
             for (Pack& chain : chains) chain = chain * factor + factor;
           }
#pragma GCC unroll 12
           for (const Pack& chain : chains) factor += chain;
           double sum = 0.0;
           for (std::size_t lane = 0; lane < kBytes / 8; ++lane)
             sum += factor[lane];
           return sum;
         });
}
