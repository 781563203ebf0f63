#include "options.h"

#include <Rcpp/Lightest>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstring>
#include <memory>

namespace likelm::r {
namespace {

int chosen_threads() {
  SEXP option = Rf_GetOption1(Rf_install("likelm.threads"));
  if (Rf_isNull(option)) return 2;
  const bool is_number = Rf_isNumeric(option) && !Rf_isLogical(option);
  const double count =
      is_number && Rf_xlength(option) == 1 ? Rf_asReal(option) : 0.0;
  if (!(count >= 1.0 && count <= INT_MAX) || count != std::floor(count)) {
    throw BadOption("likelm.threads");
  }
  return static_cast<int>(count);
}

const Kernels& chosen_kernels() {
  SEXP option = Rf_GetOption1(Rf_install("likelm.kernel"));
  const bool is_name = Rf_isString(option) && Rf_xlength(option) == 1;
  const char* name = is_name ? CHAR(STRING_ELT(option, 0)) : "";
  for (const Kernels* kernels : supported_kernels()) {
    if (Rf_isNull(option) || std::strcmp(kernels->name, name) == 0) {
      return *kernels;
    }
  }
  throw BadOption("likelm.kernel");
}

bool shows_progress() {
  const Rcpp::Function ask("shows_progress",
                           Rcpp::Environment::namespace_env("likelm"));
  return Rcpp::as<bool>(ask());
}

// Appears once work has taken a while, and goes with the last copy of the
// context.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (shown_) REprintf("\r%12s\r", "");
  }

  void show(double done) {
    if (Clock::now() < due_) return;
    due_ = Clock::now() + std::chrono::milliseconds(200);
    if (!shows_progress()) return;
    shown_ = true;
    REprintf("\rlikelm: %3.0f%%", 100.0 * done);
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point due_ = Clock::now() + std::chrono::seconds(2);
  bool shown_ = false;
};

}  // namespace

void check_interrupt() {
  Rcpp::unwindProtect([] {
    R_CheckUserInterrupt();
    return R_NilValue;
  });
}

Context current_context() {
  return {chosen_kernels(), chosen_threads(),
          [line = std::make_shared<ProgressLine>()](double done) {
            check_interrupt();
            line->show(done);
          }};
}

}  // namespace likelm::r

// [[Rcpp::export(rng = false)]]
std::vector<std::string> cpp_kernels() {
  std::vector<std::string> names;
  for (const likelm::Kernels* kernels : likelm::supported_kernels()) {
    names.emplace_back(kernels->name);
  }
  return names;
}
