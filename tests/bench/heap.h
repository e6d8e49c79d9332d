// Watches the heap, through this program's own operator new.
#pragma once

#include "absl/functional/function_ref.h"

namespace undercroft::bench {

// The most heap memory that `work` held at once, in bytes.
double PeakBytes(absl::FunctionRef<void()> work);

}  // namespace undercroft::bench
