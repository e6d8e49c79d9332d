#include "tests/bench/heap.h"

#include <malloc.h>
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace undercroft::bench {
namespace {

struct Heap {
  bool watched = false;
  int64_t bytes = 0;
  int64_t peak = 0;
};

thread_local Heap heap;

}  // namespace

double PeakBytes(absl::FunctionRef<void()> work) {
  heap = {.watched = true};
  work();
  heap.watched = false;
  return static_cast<double>(heap.peak);
}

}  // namespace undercroft::bench

// These stand in for the standard ones, so that PeakBytes can watch the heap.
[[gnu::noinline]] void* operator new(size_t size) {
  void* block = malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  if (auto& heap = undercroft::bench::heap; heap.watched) {
    heap.bytes += static_cast<int64_t>(malloc_usable_size(block));
    heap.peak = std::max(heap.peak, heap.bytes);
  }
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (auto& heap = undercroft::bench::heap; heap.watched) {
    heap.bytes -= static_cast<int64_t>(malloc_usable_size(block));
  }
  free(block);
}

void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }
