// A run of numbered seeds, and how work on it is shared out.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"

namespace undercroft {

// Bounds the time of one call, and its memory: an analysis keeps a hash for each seed.
inline constexpr int kMaxSweepSeeds = 1'000'000;

struct SeedRange {
  std::string prefix;
  uint64_t first = 0;
  int count = 0;

  std::string operator[](int index) const { return prefix + std::to_string(first + index); }
};

// From `first` to `last`, both included. Fails with INVALID_ARGUMENT if that is none, more than
// `most`, or the seeds would be too long.
absl::StatusOr<SeedRange> MakeSeedRange(std::string prefix, uint64_t first, uint64_t last,
                                        int most);

// The indexes below `total` in pieces, each worth a thread's while.
struct Slices {
  // Seeds. Larger slices are handed over less often, and smaller ones are shared out more evenly.
  static constexpr int kSize = 32;

  int total = 0;

  int count() const { return (total + kSize - 1) / kSize; }
  static int begin(int slice) { return slice * kSize; }
  int end(int slice) const { return std::min(total, (slice + 1) * kSize); }
  // True for about a hundred slices, evenly spread, and for the last.
  bool ReportsProgress(int slice) const {
    return (slice + 1) % (count() / 100 + 1) == 0 || slice + 1 == count();
  }
};

struct FailedSeed {
  std::string seed;
  std::string message;
};

}  // namespace undercroft
