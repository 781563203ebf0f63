// Where work runs: the kernels, the threads, and the way to interrupt it.
#pragma once

#include <functional>

#include "core/kernels/kernels.h"

namespace likelm {

// A task calls this now and then with the share of itself that is done. It
// throws when the work is to stop.
using Tick = std::function<void(double done)>;

struct Context {
  const Kernels& kernels;
  int threads;
  // Called on the calling thread alone, at least a few times a second, with the
  // share of the current pass that is done. It interrupts the work by throwing.
  std::function<void(double done)> poll;

  // Runs task(0) to task(count - 1) in any order. Threads are joined before it
  // returns, so the process is safe to fork between calls.
  void run(Index count,
           const std::function<void(Index, const Tick&)>& task) const;

  // For the work of one task, on whichever thread runs it: it starts no others,
  // and polls through the task's tick, which must outlive it.
  Context in_task(const Tick& tick) const {
    return {kernels, 1, [&tick](double done) { tick(done); }};
  }
};

// How many tasks to cut `operations` of work into. It never depends on the
// number of threads, so neither do the bits of any sum over tasks.
Index task_count(double operations, Index most);

}  // namespace likelm
