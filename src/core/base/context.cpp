#include "core/base/context.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <thread>
#include <vector>

namespace likelm {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kPollInterval{100};

// Less work than this does not pay for starting a thread.
constexpr double kOperationsPerTask = 1e6;

// Unwinds a task after another has failed.
struct Stopped {};

}  // namespace

void Context::run(Index count,
                  const std::function<void(Index, const Tick&)>& task) const {
  const Index workers = std::min<Index>(threads, count);
  std::atomic<Index> next{0};
  std::atomic<bool> failed{false};
  std::exception_ptr failure;

  const auto work = [&](bool polls) {
    Clock::time_point due = Clock::now() + kPollInterval;
    Index current = 0;
    const Tick tick = [&](double done) {
      if (failed) throw Stopped{};
      if (!polls || Clock::now() < due) return;
      const Index finished = current / workers * workers;
      const auto running =
          static_cast<double>(std::min(workers, count - finished));
      poll((static_cast<double>(finished) + done * running) /
           static_cast<double>(count));
      due = Clock::now() + kPollInterval;
    };
    try {
      while ((current = next++) < count) {
        tick(0.0);
        task(current, tick);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };

  std::vector<std::thread> helpers;
  helpers.reserve(workers);
  try {
    for (Index i = 1; i < workers; ++i) helpers.emplace_back(work, false);
  } catch (const std::exception&) {
    // The threads that did start share all the tasks, to the same result.
  }
  work(true);
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

Index task_count(double operations, Index most) {
  Index count = 1;
  while (2 * count <= most &&
         operations >= 2.0 * static_cast<double>(count) * kOperationsPerTask) {
    count *= 2;
  }
  return count;
}

}  // namespace likelm
