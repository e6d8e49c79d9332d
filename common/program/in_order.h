// Does numbered pieces of work on several threads, and takes their results in order.
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"

namespace undercroft {

// As InOrder, with the results left to the caller. `work(i)` starts only after `take(i - window)`.
void RunWindowed(int64_t count, int threads, int window, absl::FunctionRef<void(int64_t)> work,
                 absl::FunctionRef<bool(int64_t)> take);

// Calls `work(i)` for each i below `count` on up to `threads` threads, and `take(result)` for each
// in order on the calling thread, until that returns false. Only a few results are held at a time.
// An exception from either comes out here.
template <typename Work, typename Take>
void InOrder(int64_t count, int threads, const Work& work, const Take& take) {
  const int window = 4 * threads;  // Enough that one slow piece seldom leaves a thread idle.
  std::vector<std::optional<std::invoke_result_t<Work, int64_t>>> results(window);
  RunWindowed(
      count, threads, window, [&](int64_t i) { results[i % window].emplace(work(i)); },
      [&](int64_t i) { return take(*std::exchange(results[i % window], std::nullopt)); });
}

}  // namespace undercroft
