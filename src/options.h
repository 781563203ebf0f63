// The context that R's options ask for.
#pragma once

#include <stdexcept>

#include "core/base/context.h"

namespace likelm::r {

// Its message is the option's name.
struct BadOption : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

Context current_context();

// Lets R signal an interrupt or a time limit, each as its own kind of
// condition, and unwinds C++ on the way to the handler.
void check_interrupt();

}  // namespace likelm::r
