// What the loops need from elsewhere. A kernel file includes this before it
// widens the instruction set, so that shared inline functions stay at the
// baseline. extended.h must not be here: it has to see whether products are
// fused.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/kernels/kernels.h"
