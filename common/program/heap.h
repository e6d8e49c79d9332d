// How the programs use glibc's heap.
#pragma once

#include <malloc.h>

namespace undercroft {

// By default the memory of each dungeon goes back to the kernel, and the next faults it in again.
inline void KeepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

}  // namespace undercroft
